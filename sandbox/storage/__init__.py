"""Versioned, atomic files, and where they live."""
