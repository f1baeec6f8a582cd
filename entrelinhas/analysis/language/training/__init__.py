"""Builds the shipped pipeline and its word lists from treebanks and plain text."""
