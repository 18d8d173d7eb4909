"""Events as sentences. Only stored events are read; no rule is run."""
