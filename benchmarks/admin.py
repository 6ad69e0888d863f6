"""The moderators' pages, with 1,000,000 games on 100,000 deals.

python -m benchmarks.admin [--postgres] [--games N]
"""

import argparse
import time
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.test import Client, override_settings
from django.urls import reverse

from benchmarks.database import analyse, report, scratch_database

_UNHASHED = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}


def main(games: int) -> None:
    from django.contrib.admin.templatetags.admin_list import result_headers
    from django.contrib.auth.models import User

    from benchmarks.big_site import fill
    from game.models import Deal, Game
    from game.services.stats import counting, returning

    began = time.perf_counter()
    busiest = fill(games)
    analyse()
    size = f"{Game.objects.count():,} games on {Deal.objects.count():,} deals"
    print(f"  {size}, filled in {time.perf_counter() - began:.0f} s", flush=True)

    Path(settings.STATIC_ROOT or "").mkdir(exist_ok=True)
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create_superuser("moderator"))

    def get(url: str) -> Any:
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        return response

    report("the worker's count of players and returns", returning.count)
    report("dashboard", partial(get, reverse("admin:index")))
    deals = reverse("admin:game_deal_changelist")
    report("deal list", partial(get, deals))
    for column, header in enumerate(result_headers(get(deals).context_data["cl"])):
        if header["sortable"]:
            report(f"deal list by {header['text']}", partial(get, f"{deals}?o=-{column}"))
    page = reverse("admin:game_deal_change", args=[busiest.code])
    report(f"page of a deal with {busiest.games.count():,} games", partial(get, page))
    report("the worker's recount of that deal", partial(counting.count_deals, [busiest.code]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--games", type=int, default=1_000_000, help="at least 1,000")
    arguments = parser.parse_args()
    if arguments.games < 1000:
        parser.error("--games must be at least 1,000")
    with scratch_database(), override_settings(STORAGES=_UNHASHED):
        main(arguments.games)
