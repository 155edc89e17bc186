"""The job's results as pages and other files."""
