"""Searching, sketching and reading on the pages. An answer waits for any work that would change it."""
