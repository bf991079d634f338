"""Kneeboard's settings, less all that guards a server from its visitors or lets several of them in at once."""

import os

from companion import settings as laptop
from companion.settings import *  # noqa: F403

# It signs only what one phone tells itself.
SECRET_KEY = "pocket"
FORCE_SCRIPT_NAME = os.environ.get("KNEEBOARD_FOLDER", "")
STATIC_URL = f"{FORCE_SCRIPT_NAME}/static/"
ROOT_URLCONF = "pocket.app.urls"
INSTALLED_APPS = [*laptop.INSTALLED_APPS, "pocket.app"]
MIDDLEWARE = [
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.common.CommonMiddleware",
    "pocket.app.middleware.Owner",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "companion.views.middleware.IsolateNames",
    "companion.views.saving.WatchSaves",
    "companion.views.middleware.Guard",
]
# The file is in memory, and is copied whole to the browser's storage, so it needs no journal on disk.
DATABASES = {"default": laptop.DATABASES["default"] | {"OPTIONS": {"init_command": "PRAGMA journal_mode=MEMORY"}}}
