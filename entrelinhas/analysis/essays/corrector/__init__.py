"""Marks the errors of an essay, and says how to mend each."""
