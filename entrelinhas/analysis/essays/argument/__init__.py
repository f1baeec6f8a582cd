"""Competence III: the thesis, its development, and the order of the ideas."""
