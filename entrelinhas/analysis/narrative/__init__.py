"""Who is in a novel, who speaks in it, and whether a word stands for a person."""
