"""Setting up a fight."""
