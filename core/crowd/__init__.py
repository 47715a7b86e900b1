"""From people's judgments to verdicts: aggregation, annotation jobs, and who is trusted."""
