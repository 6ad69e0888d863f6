"""A player's groups, on the pages of the dailies."""

from typing import Any

from django import template

from game.models import Daily
from game.services.groups import days
from game.web.views.groups import groups_on

register = template.Library()
register.filter("leading", days.leading)


@register.inclusion_tag("groups/beside_daily.html", takes_context=True)
def own_groups(context: template.Context, daily: Daily, live: bool = False) -> dict[str, Any]:
    return groups_on(context["request"], daily) | {"live": live}
