"""Merging and erasing players. See `docs/people.md`."""
