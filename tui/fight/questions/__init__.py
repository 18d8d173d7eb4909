"""One question at a time: how each kind of prompt is shown and answered."""
