"""Reads a document that holds one essay, and tells the student's words from the answer sheet around them."""
