"""Reads what was found in books."""
