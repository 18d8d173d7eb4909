"""The campaign folder and the files that the player keeps in it."""
