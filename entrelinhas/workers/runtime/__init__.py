"""What serves every stage: the loop, its batches, and the helper processes."""
