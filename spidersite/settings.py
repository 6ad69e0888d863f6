"""Django's settings. The README lists those that the environment can change."""

from spidersite import environment

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.text("SPIDER_SECRET_KEY") or environment.generated_secret(DATA_DIR)
DEBUG = environment.switch("SPIDER_DEBUG", default=False)
ALLOWED_HOSTS = (
    environment.text("SPIDER_ALLOWED_HOSTS", "localhost,127.0.0.1,[::1]").replace(",", " ").split()
)
RATE_LIMITS = environment.switch("SPIDER_RATE_LIMITS", default=True)
BANK_SIZE = environment.number("SPIDER_BANK_SIZE", default=20)
SOLVERS = environment.number("SPIDER_SOLVERS", default=2)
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
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "game.web.refusals.ExplainRefusals",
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
            "loaders": [("django.template.loaders.cached.Loader", _LOADERS)],
        },
    }
]

LANGUAGE_CODE = "fi"
TIME_ZONE = "Europe/Helsinki"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [environment.ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "game.web.assets.ModuleStorage"}}
SERVESTATIC_ALLOW_ALL_ORIGINS = False
SERVESTATIC_KEEP_ONLY_HASHED_FILES = True
# Serving the folder, not the manifest, lets a tab that is open over an upgrade load its modules.
SERVESTATIC_USE_MANIFEST = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"game": {"level": "INFO"}, "django": {"handlers": [], "level": "ERROR"}},
}
