"""What marks a file as typed text, and its lines."""

import re

MARKDOWN = (".md", ".markdown", ".mdown", ".mdx", ".qmd", ".rmd")
PLAIN = (".txt", ".text")
LINE_END = re.compile(r"\r\n?|[\n\f\u2028\u2029\x85]")
CODE = (
    r"^[ \t>]*(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?P<info>[^\n]*)"
    r"(?P<listing>.*?)(?:(?P<closer>^[ \t>]*(?P=fence)[`~]*[ \t]*$)|\Z)"
    r"|(?<![`\w])(?P<ticks>`++)(?:[^\n]|\n(?!\n)){1,400}?(?<!`)(?P=ticks)(?!`)"
)
"""A fence or a span, in which no other markup counts. It needs the flags DOTALL and MULTILINE."""
