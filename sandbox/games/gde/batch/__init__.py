"""GDE as a batch of environments. The app does not use these kernels, so they are in no warm-up."""
