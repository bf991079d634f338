"""What runs inside the browser, around `companion`."""
