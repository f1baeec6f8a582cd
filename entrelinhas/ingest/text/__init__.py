"""Undoes what typesetting did to a text: its pages, wrapped lines and broken words."""
