"""Commands that run the service and take data out of it."""
