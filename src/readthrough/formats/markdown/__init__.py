"""Markdown and plain text: reading them, and writing changes into them."""
