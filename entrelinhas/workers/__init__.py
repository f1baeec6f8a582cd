"""Workers claim rows that lack a result, compute it, and store it."""
