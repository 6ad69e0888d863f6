import io

import pytest
from django.core.management import CommandError, call_command

from game.management import progress
from game.models import Deal, Recheck
from game.services.deals import lookup
from tests.support.banks import shelve
from tests.support.games import GAMES, WIN

pytestmark = pytest.mark.django_db(transaction=True)
OTHER = GAMES["a win with 4 suits"]["deal"]


def import_deals(path, text, *flags):
    path.write_text(text)
    output = io.StringIO()
    call_command("import_deals", str(path), *flags, stdout=output)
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


def test_only_verify_queues_a_search_and_only_for_unchecked_deals(tmp_path):
    text = f"{OTHER}\n{shelve()[0].cards}\n{OTHER}"
    [[_, code], *_] = import_deals(tmp_path / "deals", text)
    assert not Recheck.objects.exists()
    import_deals(tmp_path / "deals", text, "--verify")
    assert list(Recheck.objects.values_list("deal", "done_at")) == [(code, None)]


def test_warnings_and_progress_stay_out_of_the_output(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress, "SECONDS", 0)
    monkeypatch.setattr(lookup, "BATCH", 1)
    printed = import_deals(tmp_path / "deals", f"#1: {OTHER}\na: {OTHER}\nb: {WIN['deal']}\n")
    assert [name for name, _ in printed] == ["a", "b"]
    told = capsys.readouterr().err
    for sentence in ("line 1: a deal was skipped", "Reading line 2 of 3", "Storing deal 1 of 2"):
        assert sentence in told


def test_a_deal_whose_new_code_is_taken_gets_another(tmp_path, monkeypatch):
    [taken] = shelve()
    letters = iter(taken.code + "2" * 8)
    monkeypatch.setattr("secrets.choice", lambda alphabet: next(letters))
    assert import_deals(tmp_path / "deals", OTHER) == [["1", "22222222"]]
