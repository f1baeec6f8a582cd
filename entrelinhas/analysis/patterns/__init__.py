"""Patterns of discourse around target words (Dias 2022), and the families that they form."""
