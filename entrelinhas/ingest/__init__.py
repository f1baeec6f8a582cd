"""Reads users' files and writes source rows. It computes nothing."""
