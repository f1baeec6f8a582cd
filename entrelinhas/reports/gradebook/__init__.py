"""Grids, spreadsheets and sheets for teachers."""
