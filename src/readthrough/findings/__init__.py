"""What happened to readers, gathered, ranked and told."""
