"""What the pages for searching and reading show."""
