"""What only the scholar's pages need. An answer waits for any work that would change it."""
