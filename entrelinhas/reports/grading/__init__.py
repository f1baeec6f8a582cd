"""How a teacher's verdicts and two essays side by side are shown."""
