"""The web server: an event loop that does all the waiting, in front of Django in a few threads."""
