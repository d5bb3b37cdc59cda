"""Engines play a brain on a level: a plain one for any brain, and fast ones that are held equal to it."""
