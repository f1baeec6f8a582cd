"""Classes, rosters, assignments and uploads."""
