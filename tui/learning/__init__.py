"""The screens for learning the rules."""
