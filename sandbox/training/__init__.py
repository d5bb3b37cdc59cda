"""The shared training core. It knows no game."""
