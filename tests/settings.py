"""The site's settings, with data kept out of the checkout."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="spider-test-")
os.environ["SPIDER_DATA_DIR"] = _data.name
os.environ.pop("REDIS_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from spidersite.settings import *  # noqa: E402, F403
from spidersite.settings import DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, because the store reaches the database from threads of its own.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STATIC_ROOT.mkdir()
