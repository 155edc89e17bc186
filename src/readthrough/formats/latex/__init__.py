"""LaTeX: the prose that its PDF would show."""
