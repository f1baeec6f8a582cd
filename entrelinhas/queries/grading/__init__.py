"""What a teacher reads while she grades."""
