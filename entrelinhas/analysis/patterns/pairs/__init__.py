"""Finds the closest pairs among vectors."""
