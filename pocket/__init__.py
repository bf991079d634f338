"""The pocket edition: the same Kneeboard, run by one phone's browser with no server."""
