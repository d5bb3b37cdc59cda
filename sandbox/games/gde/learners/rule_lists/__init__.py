"""A memetic algorithm on lists of rules. Start at `memetic_algorithm.py`."""
