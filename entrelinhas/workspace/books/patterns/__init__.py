"""Mining a topic, and all that is made of its families."""
