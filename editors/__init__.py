"""Qt editors that know nothing of training."""
