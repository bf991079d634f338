"""The designer's vocabulary: a sentence and a form for each term of a mission."""
