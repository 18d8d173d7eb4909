"""The writing desk and publishing."""
