"""Neurocade, a sandbox for evolving small networks."""

__version__ = "1.4.1"
