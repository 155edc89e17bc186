"""What every simulated reader has, whichever job they read for."""
