"""Neurocade, a sandbox for evolving small networks."""

__version__ = "1.3.0"
