"""Settings. Everything that varies comes from the environment: see docs/commands.md."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any

import tzlocal

from companion import machine

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

KNEEBOARD_DATA = machine.data_folder()
KNEEBOARD_URL = machine.chosen_url()
KNEEBOARD_ORGANISERS_ONLY = os.environ.get("KNEEBOARD_ORGANISERS_ONLY", "").lower() in ("1", "on", "true", "yes")
_OWN_KEY = machine.secret_key(KNEEBOARD_DATA)  # also makes the folder
SECRET_KEY = os.environ.get("KNEEBOARD_SECRET_KEY") or _OWN_KEY
DEBUG = False
ALLOWED_HOSTS = machine.allowed_hosts(KNEEBOARD_URL)
CSRF_TRUSTED_ORIGINS = [KNEEBOARD_URL] if KNEEBOARD_URL else []
CSRF_FAILURE_VIEW = "companion.views.errors.csrf_failure"

BEHIND_HTTPS = KNEEBOARD_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_HTTPS else 0
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Over plain HTTP browsers ignore this header and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if BEHIND_HTTPS else None

INSTALLED_APPS = [
    "companion",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "crispy_forms",
    "django_htmx",
]
MIDDLEWARE = [
    "companion.views.middleware.AllowNewAddresses",
    "django.middleware.security.SecurityMiddleware",
    "companion.views.middleware.Compress",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "companion.views.middleware.NamePhones",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "companion.views.middleware.IsolateNames",
    "companion.views.saving.WatchSaves",
    "companion.views.middleware.Guard",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "companion.urls"
WSGI_APPLICATION = "companion.wsgi.application"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Clubs meet monthly, and cookies are shared by every port of a machine.
SESSION_COOKIE_AGE = 90 * 24 * 3600
SESSION_COOKIE_NAME = "kneeboard-organiser"
# By address and not by name, or any player could lock an organiser out.
AXES_LOCKOUT_PARAMETERS = ["ip_address"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "companion.views.club.organisers.locked_out"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "new_password"]
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

_TEMPLATE_LOADERS = ["companion.template_loader.Unindented", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "builtins": [
                "companion.templatetags.kneeboard",
                "companion.templatetags.terms",
                "django.templatetags.static",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
CRISPY_TEMPLATE_PACK = "crispy"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["crispy"]

# Served straight from where they are installed, so there is nothing to collect.
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "companion.views.static.VersionedStatic"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 3600

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": KNEEBOARD_DATA / "kneeboard.sqlite3",
        "CONN_MAX_AGE": None,
        # A deferred transaction fails at once if another writer got in first; an immediate one waits its turn.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
if os.environ.get("DATABASE_URL"):
    DATABASES["default"] = machine.postgres()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en-gb"
USE_I18N = False
try:
    TIME_ZONE = tzlocal.get_localzone_name() or "UTC"
except (LookupError, ValueError):
    TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"no_keys": {"()": "companion.logs.HideKeys", "fmt": "%(asctime)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "no_keys", "level": "ERROR"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # The phone is told what is wrong; a traceback in the organiser's terminal helps nobody.
        "django.security": {"level": "CRITICAL"},
    },
}
