"""Portuguese text: tokens, sentences, chapters, tags, lemmas and old spelling."""
