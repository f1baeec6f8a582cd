"""What the pages and the JSON API for essays share."""
