"""What a study in the browser needs besides mining: complete results, a topic's words, and chapters."""
