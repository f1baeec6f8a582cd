"""Essays, with what the model found in them."""
