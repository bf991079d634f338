"""Jetcopters, a supplement to Dark Future. Rulings are numbered as in docs/games/jetcopters.md."""
