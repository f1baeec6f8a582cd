"""Fitting the shipped grader, fine-tuning others, and measuring both against people."""
