"""Puts essays under their students, classes and assignments."""
