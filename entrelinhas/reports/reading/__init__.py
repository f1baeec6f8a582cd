"""Pictures, tables and citations of what a scholar searched for."""
