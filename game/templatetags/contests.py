"""Races and dailies, as the pages around them show them."""

from typing import Any

from django import template

from game.models import Phase
from game.services.players import history
from game.services.races import lobby
from game.services.races.standings import Standings
from game.web.cookie import player_of

register = template.Library()


@register.inclusion_tag("waiting.html", takes_context=True)
def unfinished_contests(context: template.Context) -> dict[str, Any]:
    player = player_of(context["request"])
    if player is None:
        return {}
    return {"race": history.unfinished_race(player), "dailies": history.unfinished_dailies(player)}


@register.filter
def free_seats(standings: Standings) -> range:
    waiting = standings.race.phase is Phase.LOBBY
    return range(lobby.MOST - len(standings.racers) if waiting else 0)
