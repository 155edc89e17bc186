"""The job's public functions, which load its inputs, start its runs and commit their results."""
