"""The science, with no database in it."""
