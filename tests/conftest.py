import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.cast", "tests.phones", "tests.servers")

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("quick")
