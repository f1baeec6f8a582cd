"""One reader per format. Those with a heavy library import it only when they are used."""
