"""Competence IV: how sentences and paragraphs are linked."""
