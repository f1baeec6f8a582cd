"""Characters and speech."""
