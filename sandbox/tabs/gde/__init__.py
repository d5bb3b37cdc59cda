"""The GDE tab: build a level, evolve on it, play it."""
