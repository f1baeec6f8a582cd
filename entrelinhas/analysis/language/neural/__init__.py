"""The tagger's network, what it is told, and how its scores become labels."""
