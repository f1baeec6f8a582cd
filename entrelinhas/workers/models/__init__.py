"""The workspace's models: which are in use, and how each kind is recorded and loaded."""
