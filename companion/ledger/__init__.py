"""The club ledger: campaigns, posting, standings, ratings and results files."""
