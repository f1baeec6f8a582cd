"""What the stages for books share."""
