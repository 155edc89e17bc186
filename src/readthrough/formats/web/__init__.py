"""Whatever an address holds."""
