"""What the scholar's pages share: their addresses, and how they answer."""
