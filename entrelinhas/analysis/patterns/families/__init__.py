"""Groups occurrences into families, and gives each a template and a rank."""
