"""Competence IV: how sentences and paragraphs are linked."""

from entrelinhas.analysis.essays.cohesion.connectives import find_connectives

__all__ = ["find_connectives"]
