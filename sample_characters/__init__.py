"""Sample sheets, encounters and house gear. They are never changed in place."""
