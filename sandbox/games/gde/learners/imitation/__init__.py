"""Generalists: the solver marks the right choice at many moments of many levels, and rules are fitted to those."""
