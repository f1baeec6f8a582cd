"""The scholar's operations."""
