"""What spans jobs: their table, runs, seats and asking."""
