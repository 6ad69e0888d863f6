"""The goals in the player's words."""

from django.utils.translation import gettext_lazy as _

from game.engine.puzzle import Aim, Goal

SENTENCES = {
    Aim.CARD: _("Käännä piilokortti."),
    Aim.COLUMN: _("Tyhjennä jokin rivi."),
    Aim.RUN: _("Tee sarja valmiiksi."),
    Aim.WIN: _("Voita peli tästä."),
    Aim.DIG: _("Käännä rivin {column} piilokortti."),
    Aim.CARD_AND_COLUMN: _("Käännä piilokortti niin, että jokin rivi jää tyhjäksi."),
    Aim.TWO_CARDS: _("Käännä kaksi piilokorttia."),
}


def goal_of(goal: Goal) -> str:
    return str(SENTENCES[goal.aim]).format(column=(goal.column or 0) + 1)
