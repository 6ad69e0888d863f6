import io

import pytest
from django.core.management import CommandError, call_command

from game.models import Deal
from tests.support.games import GAMES, WIN

pytestmark = pytest.mark.django_db(transaction=True)
OTHER = GAMES["a win with 4 suits"]["deal"]


def import_deals(path, text):
    path.write_text(text)
    output = io.StringIO()
    call_command("import_deals", str(path), stdout=output)
    return [line.rsplit(" ", 1) for line in output.getvalue().splitlines()]


def test_each_deal_is_stored_once_and_printed_with_its_code(tmp_path):
    text = f"first one: {WIN['deal']}\n{OTHER}\nagain: {WIN['deal'].lower()}\n"
    names, codes = zip(*import_deals(tmp_path / "deals", text), strict=True)
    assert names == ("first one", "2", "again")
    assert codes[0] == codes[2]
    stored = {deal.code: (deal.cards, deal.suits) for deal in Deal.objects.all()}
    assert stored == {codes[0]: (WIN["deal"], 1), codes[1]: (OTHER, 4)}


def test_one_bad_line_stores_nothing(tmp_path):
    with pytest.raises(CommandError, match="line 3: a deal has 104 cards, not 103"):
        import_deals(tmp_path / "deals", f"{WIN['deal']}\n\n{OTHER[2:]}\n")
    assert not Deal.objects.exists()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="nothing: No such file"):
        call_command("import_deals", str(tmp_path / "nothing"))
