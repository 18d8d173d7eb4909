"""Matt Adams's abbreviated combat for Mongoose Traveller. Start at procedure.py."""
