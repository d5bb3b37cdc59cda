"""Brains: what decides when a body presses the button.

Start with `interface.py`, and `kinds.py` for the kinds that there are. Those two, `playing.py`, `choices.py` and
`senses.py` hold for any brain. All the other files are about creatures: networks of gates, and lists of rules.
"""
