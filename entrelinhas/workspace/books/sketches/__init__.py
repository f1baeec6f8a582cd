"""Sketches: what a word, a group or a character does, undergoes, is called and owns."""
