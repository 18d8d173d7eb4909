"""Help with the blank page: factual nudges, and draft lines on request."""
