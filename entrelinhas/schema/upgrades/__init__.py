"""Brings a database of any earlier release to this one, and loses nothing on the way."""
