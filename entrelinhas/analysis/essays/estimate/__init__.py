"""The learned estimate of the five competences, and the levels that it rounds to."""
