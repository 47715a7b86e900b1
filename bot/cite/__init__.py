"""Finding references for the statements that items have."""
