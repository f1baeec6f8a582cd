"""The transformer encoder that both jobs share."""
