"""One reader per format. Each imports its library only when it is used."""
