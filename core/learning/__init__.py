"""Learning from what editors decide: whom to trust, a better confidence, and removals."""
