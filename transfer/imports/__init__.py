"""Importing a file. Start at `services`: it has `planning` decide, and `saving` stage and publish."""
