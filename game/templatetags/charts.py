"""Charts as plain SVG, each with the same figures in a table."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import template
from django.utils.translation import gettext

register = template.Library()

_MOST_BINS = 8
_BIN_WIDTHS = (5, 10, 20, 25, 50, 100, 200)
# So few of the lowest scores join the last bin, or one of them would flatten the rest.
_TAIL = 0.05
_MOST_LABELS = 4


@dataclass
class Bar:
    label: str
    count: int = 0
    has_par: bool = False


def score_bars(scores: Mapping[int, int], par: int | None) -> list[Bar]:
    """From the highest scores down."""
    marks = [] if par is None else [par]
    left_out, floor = 0, 0
    for floor, count in sorted(scores.items()):  # noqa: B007
        left_out += count
        if left_out > _TAIL * sum(scores.values()):
            break
    high, low = max([*scores, *marks]), min([floor, *marks])
    width = next(width for width in _BIN_WIDTHS if high // width - low // width < _MOST_BINS)
    bins = range(high // width, low // width - 1, -1)
    bars = {at: Bar(f"{at * width}–{(at + 1) * width - 1}") for at in bins}
    if min(scores) < bins[-1] * width:
        bars[bins[-1]].label = gettext("alle {score}").format(score=(bins[-1] + 1) * width)
    for score, count in scores.items():
        bars[max(score // width, bins[-1])].count += count
    for score in marks:
        bars[score // width].has_par = True
    return list(bars.values())


@register.inclusion_tag("charts/bars.html")
def bar_chart(bars: Sequence[Bar], caption: str, heading: str, unit: str) -> dict[str, Any]:
    most = max((bar.count for bar in bars), default=0) or 1
    rows = [(bar, round(100 * bar.count / most)) for bar in bars]
    return {"rows": rows, "caption": caption, "heading": heading, "unit": unit}


@register.inclusion_tag("charts/scores.html")
def score_chart(scores: Mapping[int, int], par: int | None = None) -> dict[str, Any]:
    return {"bars": score_bars(scores, par) if scores else [], "wins": sum(scores.values())}


@register.inclusion_tag("charts/games.html")
def games_chart(
    periods: Sequence[tuple[datetime.date, int, int]],
    caption: str,
    whole: str = "",
    part: str = "",
) -> dict[str, Any]:
    """A count and its part over time. Lengths are percentages, so that text keeps its size."""
    most = max(played for _, played, _ in periods)
    step, every = 100 / len(periods), -(-len(periods) // _MOST_LABELS)
    columns = [
        {
            "day": day,
            "played": played,
            "won": won,
            "x": f"{(index + 0.1) * step:.2f}%",
            "played_height": f"{100 * played / (most or 1):.1f}%",
            "won_height": f"{100 * won / (most or 1):.1f}%",
            "labelled": index % every == 0,
        }
        for index, (day, played, won) in enumerate(periods)
    ]
    words = {
        "caption": caption,
        "whole": whole or gettext("pelit"),
        "part": part or gettext("voitot"),
    }
    return {"columns": columns, "width": f"{0.8 * step:.2f}%", "most": most, **words}
