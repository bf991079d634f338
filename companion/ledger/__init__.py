"""The club ledger: posting, standings, ratings, results files and backups."""
