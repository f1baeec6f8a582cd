"""Rebuilds the files in `shipped/`."""
