"""The built-in model's counts and odds."""
