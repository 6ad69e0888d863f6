"""Players, known here by their public id alone: the primary key is the hash of their cookie."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format

from game.admin import history, search
from game.admin.moderated import ModeratedAdmin, link, yes_or_no
from game.models import Player
from game.services.dailies import moderation

_RESULTS_SHOWN = 30
_DONE = {
    True: "Pelaajan kaikki tulokset piilotettiin.",
    False: "Pelaajan kaikki tulokset palautettiin.",
}
_DONE_TO_RESULT = {
    True: "Tulos piilotettiin pelaajan kaikkien tulosten mukana.",
    False: "Tulos palautettiin pelaajan kaikkien tulosten mukana.",
}


@admin.register(Player)
class PlayerAdmin(ModeratedAdmin[Player]):
    known_by = "public_id"
    list_title = "Pelaajat"
    list_display = ("nickname", "last_visit", "state")
    list_filter = (("hidden", yes_or_no("Piilotettu")),)
    lookups = ("hidden__exact",)
    ordering = ("-seen_at",)
    search_fields = ("name",)
    search_help_text = "Hae nimimerkillä, lempinimellä tai tunnisteella. Kaimoja voi olla useita."

    def sought(self, text: str) -> Q:
        return Q(pk__in=search.players(text))

    @admin.display(description="Nimimerkki", ordering="name")
    def nickname(self, player: Player) -> str:
        return link("game_player_change", player.public_id, player)

    @admin.display(description="Viimeisin käynti", ordering="seen_at")
    def last_visit(self, player: Player) -> str:
        return date_format(timezone.localtime(player.seen_at), "SHORT_DATETIME_FORMAT")

    @admin.display(description="Tila")
    def state(self, player: Player) -> str:
        return "Piilotettu" if player.hidden else "Näkyvissä"

    def facts(self, request: HttpRequest, obj: Player) -> dict[str, Any]:
        results = obj.results.select_related("daily").order_by("-daily__date", "daily__suits")
        return {
            "title": obj.name,
            "player": obj,
            "attempts": obj.games.filter(started_at__isnull=False).count(),
            "result_count": results.count(),
            "hidden_count": results.filter(hidden=True).count(),
            "results": results[:_RESULTS_SHOWN],
        }

    def act(self, request: HttpRequest, obj: Player, deed: str) -> None:
        if deed not in ("hide", "restore"):
            raise BadRequest
        hidden = deed == "hide"
        if (results := moderation.set_player_hidden(obj, hidden)) is not None:
            history.note(request, results, _DONE_TO_RESULT[hidden])
            self.report(request, obj, _DONE[hidden])
