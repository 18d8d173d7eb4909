"""Characters: listing, editing, pasting and weapon cards."""
