"""The operations that run and look after the service."""
