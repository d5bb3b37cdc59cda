"""What goes wrong with levels."""


class LevelError(ValueError):
    """A level that cannot be read or made. The text is written for users."""
