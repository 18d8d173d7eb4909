"""The commands that open no screen. None of them loads Textual."""
