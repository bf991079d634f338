"""Flight Squadron: Second World War air combat, in inches on an open table."""
