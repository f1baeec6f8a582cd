"""The dependency parser, which reads the states of the tagger's network."""
