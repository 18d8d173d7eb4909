"""The campaign on disk, the record of each fight, and the post that it becomes."""
