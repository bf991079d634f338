"""Games in the database: rows to Table and back, the one write path, and what each seat may see."""
