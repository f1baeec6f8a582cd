"""The database: its tables, its public SQL, and how to reach it."""
