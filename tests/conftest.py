from hypothesis import settings

# The same examples on every run, and no deadline, since a first call may be compiling.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")
