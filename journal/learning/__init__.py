"""The rules explained: topics and their tables, reasons why, lessons and practice."""
