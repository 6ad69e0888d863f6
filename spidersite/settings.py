"""Django's settings. docs/operating.md lists those that the environment can change."""

from datetime import timedelta

from csp.constants import NONE, SELF
from django.conf.locale import LANG_INFO

from spidersite import environment

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.text("SPIDER_SECRET_KEY") or environment.generated_secret(DATA_DIR)
BACKUP_DIR = environment.folder("SPIDER_BACKUP_DIR", default=DATA_DIR / "backups")
DEBUG = environment.switch("SPIDER_DEBUG", default=False)
ALLOWED_HOSTS = (
    environment.text("SPIDER_ALLOWED_HOSTS", "localhost,127.0.0.1,[::1]").replace(",", " ").split()
)
RATE_LIMITS = environment.switch("SPIDER_RATE_LIMITS", default=True)
# A proxy that ends TLS and overwrites X-Forwarded-For and X-Forwarded-Proto.
BEHIND_PROXY = environment.switch("SPIDER_BEHIND_PROXY", default=False)
BANK_SIZE = environment.number("SPIDER_BANK_SIZE", default=20)
SOLVERS = environment.number("SPIDER_SOLVERS", default=2)
HINTERS = environment.number("SPIDER_HINTERS", default=1)
OWNER_NAME = environment.text("SPIDER_OWNER_NAME")
OWNER_CONTACT = environment.text("SPIDER_OWNER_CONTACT")
HOSTING = environment.text("SPIDER_HOSTING")
BACKUP_DAYS = environment.number("SPIDER_BACKUP_DAYS", default=14, least=1)
REDIS_URL = environment.text("REDIS_URL")
DATABASES = {"default": environment.database(DATA_DIR)}
CHANNEL_LAYERS = {
    # The other Redis layer drops its sockets when idle, and messages when busy.
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "game.apps.GameConfig",
    "game.apps.ModerationConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "servestatic",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "game.web.trimming.LeanStaticHeaders",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "game.web.policy.ContentSecurityPolicy",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "game.web.languages.RememberLanguage",
    "django.middleware.common.CommonMiddleware",
    "game.web.pasted.ForgivePunctuation",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "game.web.turns.TakeTurns",
    "game.web.refusals.ExplainRefusals",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "spidersite.urls"
ASGI_APPLICATION = "spidersite.asgi.application"
_LOADERS = ["game.web.trimming.UnindentingLoader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            # Its words are Finnish only, like all in that package.
            "libraries": {"moderation": "game.admin.counting"},
            "loaders": [("django.template.loaders.cached.Loader", _LOADERS)],
        },
    }
]

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
_VALIDATION = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATION}.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": f"{_VALIDATION}.UserAttributeSimilarityValidator"},
    {"NAME": f"{_VALIDATION}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATION}.NumericPasswordValidator"},
]
LOGIN_REDIRECT_URL = "admin:index"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Trying during a lockout does not lengthen it, so the wait that its page names is true.
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_CLIENT_IP_CALLABLE = "game.admin.logins.address"
AXES_USERNAME_CALLABLE = "game.admin.logins.user_name"
AXES_LOCKOUT_PARAMETERS = "game.admin.logins.counted_by"
AXES_LOCKOUT_TEMPLATE = "admin/lockout.html"
# A failed login is stored with its other fields.
AXES_SENSITIVE_PARAMETERS = [
    "username",
    "ip_address",
    "code",
    "old_password",
    "new_password1",
    "new_password2",
]
AXES_ENABLE_ADMIN = False
OTP_TOTP_ISSUER = "Spiderpasianssi"

# Nothing inline, and nothing from or to any other site.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "connect-src": [SELF],
        "form-action": [SELF],
        **dict.fromkeys(("object-src", "base-uri", "frame-ancestors"), (NONE,)),
    }
}

if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # Health checks come straight to the process.
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LANGUAGE_CODE = "fi"
# The sources are in Finnish, and every catalogue adds a language.
_TRANSLATED = sorted(path.parts[-3] for path in environment.CATALOGUES.glob("*/*/django.mo"))
LANGUAGES = [(code, LANG_INFO[code]["name_local"]) for code in (LANGUAGE_CODE, *_TRANSLATED)]
LOCALE_PATHS = [environment.CATALOGUES]
LANGUAGE_COOKIE_NAME = "spider_language_1"
TIME_ZONE = "Europe/Helsinki"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [environment.ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "game.web.assets.ModuleStorage"}}
SERVESTATIC_ALLOW_ALL_ORIGINS = False
SERVESTATIC_MINIFY = True
SERVESTATIC_KEEP_ONLY_HASHED_FILES = True
# Serving the folder, not the manifest, lets a tab that is open over an upgrade load its modules.
SERVESTATIC_USE_MANIFEST = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "spidersite.logs.PlainFormatter"},
        "json": {"()": "spidersite.logs.JsonFormatter"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "json"
            if environment.switch("SPIDER_JSON_LOGS", default=False)
            else "plain",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"game": {"level": "INFO"}, "django": {"handlers": [], "level": "ERROR"}},
}
