"""Evolve mode: the population in the level, and what helps to understand it."""
