"""The gradebook, the sheets, and the choice of the essays that they show."""
