"""The level editor, and the one painter of levels."""
