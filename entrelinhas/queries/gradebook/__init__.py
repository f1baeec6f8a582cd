"""Students by assignments, each student's progress, and the scores."""
