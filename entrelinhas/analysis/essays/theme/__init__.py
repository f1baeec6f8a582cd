"""Competence II: whether an essay, and each part of it, is about its theme."""
