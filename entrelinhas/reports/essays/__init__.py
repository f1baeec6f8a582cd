"""One essay as a student reads it: its grade, its reasons and its errors."""
