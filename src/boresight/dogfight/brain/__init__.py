"""The pilot's rules. `Pilot` runs them as Python, and the simulator runs them compiled."""
