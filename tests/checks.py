def every(checks):
    """As `all`, but false of nothing, so that a test cannot pass because what it looks at has gone."""
    checks = list(checks)
    return bool(checks) and all(checks)
