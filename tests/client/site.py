"""Runs the real site, with deals in its bank, until standard input is closed.

Each line of input is run in the site's shell.
"""

import json
import sys
import tempfile

from tests.support.servers import DURABLE, RedisServer, Site

STOCK = """
import json
from tests.support.banks import shelve
shelve(3, shelf="reserve", grade="medium")
print(json.dumps({deal.code: deal.route for deal in shelve(40)}))
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder, *DURABLE[-2:]) as redis:
        env = {"REDIS_URL": redis.url, "SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0"}
        with Site(folder, "--no-worker", **env) as site:
            routes = json.loads(site.shell(STOCK))
            print(json.dumps({"url": site.url, "redis": redis.port, "routes": routes}), flush=True)
            for line in sys.stdin:
                print(site.shell(line), flush=True)
