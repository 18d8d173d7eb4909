"""The play between fights: scenes, days that pass, and the fights that belong to an episode."""
