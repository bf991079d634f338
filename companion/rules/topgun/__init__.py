"""Top Gun: The Game of Modern Fighter Combat. "Ruling n" refers to docs/games/top-gun.md."""
