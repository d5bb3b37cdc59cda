"""The one exception whose text is written for users."""


class UserError(ValueError):
    """Something the user can put right. The text names the cause and, where there is one, the way out."""
