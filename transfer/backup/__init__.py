"""Saving an installation or one club to a file, and loading it again. See `docs/backup.md`."""
