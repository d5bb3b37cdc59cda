"""The inspector, which shows the brain on screen at work. `kinds.py` says which panel each kind of brain gets."""
