"""Training jobs, one module for each kind of model."""
