"""The rules: no screen, no user files, no clock and no sentences."""
