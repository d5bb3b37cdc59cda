"""The panel for creatures, which draws their gates or rules and edits them by hand, and their eyes in the level."""
