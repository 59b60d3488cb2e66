"""Results, rating lists, standings and records as files."""
