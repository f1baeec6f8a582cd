"""A teacher's work on essays: grades, comments, rewrites and calibration."""
