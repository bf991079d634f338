"""The club itself: its organisers, its backups and its own charts."""
