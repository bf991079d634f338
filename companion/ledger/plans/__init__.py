"""A campaign's plan: its two teams, its missions, and where each result leads."""
