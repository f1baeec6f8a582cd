"""What the pages of classes, assignments and uploads share."""
