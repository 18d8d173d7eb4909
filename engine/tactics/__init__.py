"""A driver that gives orders. It is shown the field, and never the other side's hidden orders."""
