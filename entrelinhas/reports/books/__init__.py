"""Pictures, tables, citations and documents for a scholar."""
