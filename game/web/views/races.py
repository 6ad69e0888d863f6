"""A race's pages: making one, its lobby and table, and its results."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.engine.deal import SUIT_COUNTS
from game.models import Difficulty, Phase
from game.models.daily import suits_label
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services.groups import racing
from game.services.players import identity
from game.services.races import lobby, rematches, standings
from game.web.cookie import player_of, set_player_cookie, token_or_new
from game.web.views.tables import table


class RaceForm(forms.Form):
    suits = forms.TypedChoiceField(
        choices=lambda: [(suits, suits_label(suits)) for suits in SUIT_COUNTS],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    difficulty = forms.ChoiceField(
        choices=[(grade.value, gettext_lazy(grade.label)) for grade in Difficulty.grades()],
        initial=Difficulty.EASY,
        widget=forms.RadioSelect,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_race(request: HttpRequest) -> HttpResponse:
    form = RaceForm(request.POST or None)
    if not form.is_valid():
        return render(
            request, "race/new.html", {"form": form}, status=400 if form.is_bound else 200
        )
    token = token_or_new(request)
    racer = lobby.create(
        identity.player_key(token), request.META["REMOTE_ADDR"], **form.cleaned_data
    )
    response = redirect("race", racer.race_id)
    set_player_cookie(request, response, token)
    return response


@require_safe
@never_cache
def race_page(request: HttpRequest, code: str) -> HttpResponse:
    """Joining happens on the socket, so a messenger's link preview takes nobody's place."""
    race = lobby.find(code)
    if code != race.code:
        return redirect("race", race.code)
    found = standings.read(code)
    race = found.race
    own = lobby.racer_of(race, player_of(request))
    context = {"race": race, "standings": found, "own": own, "noindex": True}
    if own is None and race.phase is Phase.LOBBY:
        lobby.check_room(race)
    elif own is None or own.is_done or race.phase is Phase.ENDED:
        context["rematch_of"] = rematches.asked_from(race, player_of(request))
        return render(request, "race/results.html", context)
    return table(request, "race/table.html", {"race": code}, contested=True, **context)


@require_http_methods(["GET", "POST"])
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "GET":
        return redirect("race", code)
    player = player_of(request)
    if player is None:
        raise Refusal("illegal", messages.NO_REMATCH)
    following = rematches.ask(player, request.META["REMOTE_ADDR"], code).race_id
    racing.announce_rematch(player, code, following)
    return redirect("race", following)
