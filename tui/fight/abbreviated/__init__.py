"""What the fight screen shows only in an abbreviated fight."""
