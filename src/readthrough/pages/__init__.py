"""What every page shares: rendering, typesetting and the stylesheet."""
