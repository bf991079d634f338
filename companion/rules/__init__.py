"""The five games as plain Python: no Django, no input or output."""
