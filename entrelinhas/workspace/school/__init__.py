"""Classes, rosters and assignments, and correcting what was loaded."""
