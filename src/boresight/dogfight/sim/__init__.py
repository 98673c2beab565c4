"""The simulator's state and rules, which only run compiled. `Fights` is its public face."""
