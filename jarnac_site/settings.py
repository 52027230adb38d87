"""One settings file for the hall and for hosting; the environment chooses between them."""

import logging.config
import os
from pathlib import Path
from urllib.parse import urlsplit

from django.utils.functional import lazy

from games.files.limits import IMPORTS
from jarnac_site import __version__, environment, logs
from tournaments.api import config as api
from tournaments.web.network import name_and_port

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = environment.data_folder()
# So that the processes which this one starts never choose another.
os.environ["JARNAC_DATA_DIR"] = str(DATA_DIR)
JARNAC_VERSION = __version__
JARNAC_URL = environment.site_url()
# `serve` sets this to its --host, for its helper processes. It is not for people to set.
JARNAC_LISTENING_ON = os.environ.get("JARNAC_LISTENING_ON", "")
JARNAC_BACKUP_DIR = os.environ.get("JARNAC_BACKUP_DIR", "")
REDIS_URL = environment.redis_url()

DEBUG = False
# Lazy, so that a command that signs nothing leaves nothing behind.
SECRET_KEY = os.environ.get("JARNAC_SECRET_KEY") or lazy(environment.stored_secret_key, str)(DATA_DIR)
# The "*" does not let in every name: `hosts.own_names_only` refuses all but these and the computer's own.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", "*"]
if JARNAC_URL:
    ALLOWED_HOSTS.insert(0, name_and_port(urlsplit(JARNAC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [JARNAC_URL]

_https = JARNAC_URL.startswith("https:")
JARNAC_PROXIES = environment.proxies(default=int(_https))
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_REFERRER_POLICY = "same-origin"
# Browsers complain of this header on plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
if _https:
    SECURE_SSL_HOST = urlsplit(JARNAC_URL).netloc
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind the club's other sites: that is not ours to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "jarnac_site.views.errors.stale_form"

# An import's preview carries its file back, in base 64.
DATA_UPLOAD_MAX_MEMORY_SIZE = IMPORTS.most_bytes * 3 // 2
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
# Whole requests, files included: room for a word list of 20 MB.
JARNAC_MOST_REQUEST_BYTES = 25 * 2**20
JARNAC_MOST_BACKUP_BYTES = 1024 * 2**20

INSTALLED_APPS = [
    "jarnac_site",
    "publishing",
    "seasons",
    "tournaments",
    "tournaments.photos",
    "tournaments.stage",
    "tournaments.transfer",
    "games",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "jarnac_site.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    # After the static files, since the page that refuses a name needs its stylesheet.
    "jarnac_site.hosts.own_names_only",
    "jarnac_site.middleware.log_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "jarnac_site.middleware.limit_size",
]
ROOT_URLCONF = "jarnac_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The first is where a wheel puts them, the second where a checkout has them.
        "DIRS": [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "jarnac_site.backup_notices.for_templates",
                "jarnac_site.guide.for_templates",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
        },
    }
]

FORM_RENDERER = "jarnac_site.form_renderer.FormRenderer"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20000},
    },
    "progress": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "scratch" / "progress",
        "TIMEOUT": 3600,
    },
}
if REDIS_URL:
    CACHES["redis"] = environment.redis_cache(REDIS_URL)
# Set up here, once. Django would do it at each `setup()`, and drop the handlers that the server has added.
LOGGING_CONFIG = None
logging.config.dictConfig(logs.LOGGING)

LOGIN_URL = "signin"
LOGIN_REDIRECT_URL = "desk:home"
LOGOUT_REDIRECT_URL = "signin"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LANGUAGE_CODE = "fr"
LANGUAGES = [("fr", "Français"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = environment.time_zone()

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
# The typeface's folder is named by its version, so a phone never needs to ask for it again.
WHITENOISE_IMMUTABLE_FILE_TEST = r"\.woff2$"

REST_FRAMEWORK = api.REST_FRAMEWORK
SPECTACULAR_SETTINGS = {"VERSION": JARNAC_VERSION, **api.SPECTACULAR_SETTINGS}
