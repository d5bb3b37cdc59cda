"""Evolves brains that are lists of rules: those of Dash levels, and those with memory or long sight."""
