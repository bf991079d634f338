"""What an ordinary laptop needs if it is to serve a hall."""
