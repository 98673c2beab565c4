import os

from hypothesis import settings

os.environ.pop("BORESIGHT_MEGAMEK", None)  # a developer's own install must not answer for a mock

# The same examples on every run, and no deadline, since a first call may be compiling.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")
