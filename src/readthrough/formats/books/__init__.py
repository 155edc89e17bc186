"""A folder of chapters."""
