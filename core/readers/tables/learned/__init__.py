"""Candidates and evidence beyond what the knowledge base says, weighed by trained models."""
