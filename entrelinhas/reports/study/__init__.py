"""A study's tables as a scholar puts them in a paper."""
