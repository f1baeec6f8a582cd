"""An essay's text, made ready to be read: its words, sentences, layout and padding."""
