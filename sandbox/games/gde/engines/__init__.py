"""The engines play many creatures quickly. Tests hold the fast ones equal to `plain_engine.py`."""
