"""The teacher's operations."""
