"""Searching the books, and reading words in their passages."""
