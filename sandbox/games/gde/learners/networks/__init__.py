"""A genetic algorithm that evolves small networks of logic gates. Start at `genetic_algorithm.py`."""
