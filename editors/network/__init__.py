"""A layered graph view for GDE and Snake networks."""
