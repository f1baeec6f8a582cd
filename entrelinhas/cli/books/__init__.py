"""Commands for scholars."""
