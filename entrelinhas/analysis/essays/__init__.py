"""Checks and grades ENEM essays. No database is involved."""
