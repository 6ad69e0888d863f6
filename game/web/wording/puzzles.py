"""What a puzzle or a lesson says. Some keys replace the table's, which speak of a whole game."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from game.engine.principles import Principle
from game.services.advice.principles import WORDINGS
from game.services.puzzles.goals import SENTENCES

TEXT = {
    **{f"goal.{aim}": sentence for aim, sentence in SENTENCES.items()},
    **{f"principle.{each}": format_lazy("{}.", WORDINGS[each].name) for each in Principle},
    **{f"lesson.{each}": WORDINGS[each].lesson for each in Principle},
    "puzzle.title": _("Pulma"),
    "puzzle.daily": _("Päivän pulma"),
    "puzzle.step": _("Opettele {step}/{steps}"),
    "puzzle.missed": _("Tästä tavoitteeseen ei enää pääse."),
    "puzzle.solved": _("Ratkaistu!"),
    "puzzle.shortest": _("Ratkaistu lyhimmällä tavalla ★"),
    "puzzle.longer": _("Ratkaistu! Siirtoja oli {moves}, ja {shortest} olisi riittänyt."),
    "puzzle.watching": _("Siirto {step}/{steps}: {move}."),
    "puzzle.watched": _("Näin se ratkeaa."),
    "puzzle.right": _("Juuri näin!"),
    "puzzle.streak": lambda n: ngettext(
        "Päiväputki: {count} päivä.", "Päiväputki: {count} päivää.", n
    ),
    "puzzle.rating": _("Pulmalukusi {rating}"),
    "puzzle.unsent": _("Tulos kirjataan, kun yhteys palaa."),
    "puzzle.loading": _("Haetaan pulmaa…"),
    "puzzle.needsLink": _("Tähän pulmaan tarvitaan yhteys."),
    "puzzle.send": _("Lähetä linkki"),
    "puzzle.sendResult": _("Lähetä tulos"),
    "puzzle.share": _("Ratkaisetko tämän Spiderpasianssin pulman?"),
    "puzzle.shareDay": _("Spiderpasianssi · Päivän pulma {date}"),
    "awaitedCard": _("tuntematon kortti"),
    "cardWaits": _("Pulmassa kääntynyttä korttia ei käytetä, joten tuuri ei ratkaise."),
    "targetWaits": _("Tälle kortille ei nyt ole paikkaa."),
    "noStock": _("Tässä ei jaeta pakasta."),
    "stockEmpty": _("Tässä ei jaeta pakasta."),
    "restarted": _("Pöytä on taas alkutilanteessa."),
}
