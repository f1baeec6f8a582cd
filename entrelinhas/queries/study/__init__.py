"""What the scholar's pages read."""
