"""What drives any run: choosing and opening its model, its journal, asking the user, and committing."""
