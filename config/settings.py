"""Every setting, for every set-up. `docs/hosting.md` lists the environment variables."""

import os
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.functional import SimpleLazyObject

from config import environment

django_stubs_ext.monkeypatch()  # lets annotations say `ModelForm[Club]`

# The demo keeps to a folder and a worker of its own, whatever else is configured.
DEMO = bool(os.environ.get("GAMUT_DEMO"))
DATA_DIR = environment.data_dir() / "demo" if DEMO else environment.data_dir()
DATABASE_URL = "" if DEMO else environment.database_url()
REDIS_URL = "" if DEMO else environment.redis_url()
SITE_URL = environment.site_url()
TRUSTED_PROXY = environment.trusted_proxy()
WEBHOOK_NETWORKS = environment.networks("GAMUT_WEBHOOK_NETWORKS")
JOB_LEASE_SECONDS = environment.seconds("GAMUT_JOB_LEASE", 10)
JOB_GATHERING_SECONDS = 1.0  # see `clubs.jobs.gather`
THINKING_SECONDS = 1.0  # for a hint, or a move at the highest level

_MAIL = environment.mail_server()
EMAIL_HOST = "" if DEMO else _MAIL["host"]
EMAIL_PORT, EMAIL_USE_SSL, EMAIL_USE_TLS = _MAIL["port"], _MAIL["use_ssl"], _MAIL["use_tls"]
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _MAIL["user"], _MAIL["password"]
DEFAULT_FROM_EMAIL = environment.mail_sender(EMAIL_HOST_USER, SITE_URL)

DEBUG = environment.flag("GAMUT_DEBUG")
# Lazy, so that commands without a database write nothing.
SECRET_KEY = environment.given_secret_key() or SimpleLazyObject(
    lambda: environment.stored_secret_key(DATA_DIR)
)
DATABASES = {"default": environment.database(DATABASE_URL, DATA_DIR / "gamut.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "config",
    "api",
    "transfer",
    "tournaments",
    "ratings",
    "games",
    "clubs",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "config.middleware.explain_proxy_mistakes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "config.middleware.content_security_policy",
    "config.middleware.keep_links_out_of_referrers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "config.middleware.keep_a_pages_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.refuse_nul",
    "clubs.live.hand_over_redirects",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "clubs.templatetags.site"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "clubs.pages.context",
            ],
        },
    }
]
FORM_RENDERER = "config.forms.Renderer"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step

LANGUAGE_CODE = "en-gb"
# Each under its own name. All but English have a catalogue in `config/locale`.
LANGUAGES = [
    ("en-gb", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("ja", "日本語"),
]
LANGUAGE_COOKIE_NAME = "gamut_language"
TIME_ZONE = "UTC"  # a club's pages use the club's zone

AUTH_USER_MODEL = "clubs.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL = "clubs:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "clubs:index"
SESSION_COOKIE_NAME = "gamut_demo" if DEMO else "gamut"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow: a phone stays signed in across events
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a whole round is typed on one page

# A laptop's address changes from room to room, so only a site with a fixed address limits its hosts.
_TLS = SITE_URL.startswith("https:")
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]"] if _TLS else ["*"]
CSRF_FAILURE_VIEW = "config.views.csrf_failure"
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = _TLS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _TLS
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if _TLS else 0
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc if _TLS else None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_REFERRER_POLICY = "same-origin"
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _TLS else None  # browsers warn of it over plain HTTP

# Another site's script may read what a stranger may: it can send neither cookies nor a token.
CORS_URLS_REGEX = r"/api/v1/(?!docs/)|/c/[^/]+/calendar\.ics$"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["accept", "content-type", "x-requested-with"]
CORS_EXPOSE_HEADERS = ["content-disposition"]

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
# Left alone, Celery takes any certificate. The URL's `ssl_` options replace this; redis-py checks by default.
CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required"} if REDIS_URL.startswith("rediss:") else False
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {
        "global_keyprefix": os.environ.get("GAMUT_REDIS_PREFIX", "gamut:"),
        "max_retries": 0,
        "socket_connect_timeout": 2,
        "socket_timeout": 2,
    }
    if REDIS_URL
    else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_IMPORTS = ["clubs.jobs"]
CELERY_TASK_ACKS_LATE = CELERY_TASK_REJECT_ON_WORKER_LOST = CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweeper re-sends
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    name: {"exchange": name, "routing_key": name} for name in ("default", "draws", "notices", "thinking")
}
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# No limit: a message whose acknowledgement timed out would count against one for ever, and stop the worker.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "config.logs.LinkHidingFormatter", "fmt": "%(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],  # a browser's session counts for nothing in the API
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "api.errors.answer",
    "COERCE_DECIMAL_TO_STRING": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Gamut",
    "VERSION": "1",
    "DESCRIPTION": (
        "Tournaments, verified game records and ratings for board-game clubs. Anyone may read a public club. "
        "For the rest, send `Authorization: Bearer` with one of the club's API tokens, or with the secret of "
        "a player's private link."
    ),
    "APPEND_COMPONENTS": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    "COMPONENT_SPLIT_PATCH": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [
        "api.schema.close_bodies",
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
    ],
    "SORT_OPERATION_PARAMETERS": False,
    "SORT_OPERATIONS": False,
}
