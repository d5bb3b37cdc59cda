"""Makes the tables that the kernels read, once for each level."""
