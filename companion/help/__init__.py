"""The rules help: each game's topics, with the manual's rulings and the figures of a set of charts."""
