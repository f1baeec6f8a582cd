"""Loading, describing, measuring and removing books."""
