"""The simulator's state and rules, which are only ever run compiled. `Fights` is its public face."""
