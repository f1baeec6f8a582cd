"""What only the scholar's pages read."""
