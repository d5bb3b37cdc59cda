"""Kept runs in the window: the list, and forking, comparing, sweeping and sharing them."""
