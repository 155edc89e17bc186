"""How each job's results read in a terminal. Importing this registers them all."""

from . import editing, reading, rounds, studying

__all__ = ["editing", "reading", "rounds", "studying"]
