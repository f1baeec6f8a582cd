"""Competence V: the intervention proposal."""
