"""The scholar's pages for searching, sketching, comparing and reading."""
