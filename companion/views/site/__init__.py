"""A campaign as a static site: the ledger's own pages as a stranger sees them, with their links turned into files."""
