"""Classic Traveller personal combat, 1977 and 1981. Start at procedure.py."""
