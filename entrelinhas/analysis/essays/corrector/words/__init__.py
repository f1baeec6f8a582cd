"""What the corrector knows of single words: which exist, how common they are, what else was meant."""
