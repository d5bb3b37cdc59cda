"""Many bodies that an outside learner steers. The app never uses these kernels, so they are in no warm-up."""
