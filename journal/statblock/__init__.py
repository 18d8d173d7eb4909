"""Reading characters and animals as people write them. Start at reader.py."""
