"""Defining topics, and ruling on their words' uses and senses."""
