"""A genetic algorithm on small networks of gates. Start at `genetic_algorithm.py`."""
