"""The steps as a capable model takes them."""
