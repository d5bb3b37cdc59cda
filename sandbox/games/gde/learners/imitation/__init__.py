"""Imitation learning of a list of rules. Start at `behavioural_cloning.py`."""
