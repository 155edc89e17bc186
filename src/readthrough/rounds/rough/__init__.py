"""The steps as the built-in mind takes them."""
