"""GDE: a one-button platformer and the boolean networks that play it."""
