"""Snake: the game, its senses and its networks."""
