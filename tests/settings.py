import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="kneeboard-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ["KNEEBOARD_DATA"] = _data
os.environ["KNEEBOARD_URL"] = "http://club.test:8000"
# Never a real club's database, whatever the shell holds. tests/postgres.py sets this one.
os.environ["DATABASE_URL"] = os.environ.get("KNEEBOARD_TEST_DATABASE_URL", "")
os.environ.pop("KNEEBOARD_ORGANISERS_ONLY", None)
# Playwright keeps an event loop running in the main thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from companion.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
