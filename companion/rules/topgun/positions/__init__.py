"""The radar: where every miniature stands, and all that follows from it (rulings 34 to 44)."""
