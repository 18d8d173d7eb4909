"""The screens and the command line."""

import gc

# Importing makes many objects and no garbage, so frequent collections would be wasted.
gc.set_threshold(200_000, 20, 100)
