"""Word's .docx: reading it, and writing comments and tracked changes into it."""
