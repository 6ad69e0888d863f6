"""The site's settings, with data kept out of the checkout."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="spider-test-")
os.environ["SPIDER_DATA_DIR"] = _data.name
for _name in ("REDIS_URL", "DATABASE_URL"):
    os.environ.pop(_name, None)
