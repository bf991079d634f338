"""Results that players report, from their first word until they count."""
