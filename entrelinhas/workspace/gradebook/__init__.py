"""The scores, the gradebook and the sheets."""
