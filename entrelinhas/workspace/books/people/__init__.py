"""Characters and their speech."""
