"""The exam's grid: from the evidence of each competence to its level, its ceiling and its reason."""
