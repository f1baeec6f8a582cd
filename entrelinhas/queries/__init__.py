"""Reads results. Nothing here writes."""
