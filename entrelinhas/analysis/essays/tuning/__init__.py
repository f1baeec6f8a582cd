"""Fine-tunes any encoder on a school's own graded essays."""
