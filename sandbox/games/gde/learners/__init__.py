"""Scoring and breeding a population of creatures."""
