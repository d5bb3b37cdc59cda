"""What a GDE level is: the model, .gdat files and the bundled levels. No Qt, no numba."""
