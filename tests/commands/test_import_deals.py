import io
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from game.engine.deal import shuffled
from game.engine.dealfile import Entry
from game.engine.line import Line
from game.management import progress
from game.models import Deal, Import, Recheck
from game.services.deals import importing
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
    stored = {deal.code: (deal.name, deal.cards, deal.suits) for deal in Deal.objects.all()}
    assert stored == {codes[0]: ("first one", WIN["deal"], 1), codes[1]: ("2", OTHER, 4)}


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
    monkeypatch.setattr(importing, "BATCH", 1)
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


@pytest.fixture
def entries(monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    return [Entry(str(number), Line.of(shuffled(1), [])) for number in range(5)]


def test_others_can_write_during_an_import_and_do_not_see_its_deals(entries):
    seen = []

    def write(done, total):
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as other:
            other.executescript("BEGIN IMMEDIATE; COMMIT")
        seen.append((done, importing.finished().count()))

    importing.import_entries(entries, write)
    assert (seen, importing.finished().count()) == ([(2, 0), (4, 0), (5, 0)], 5)


@pytest.mark.parametrize("killed", [False, True])
def test_a_broken_import_leaves_only_what_others_have_stored(entries, killed, time, monkeypatch):
    earlier = importing.import_entries(entries[:1])

    def interrupt(done, total):
        if done == 4:
            earlier.extend(importing.import_entries(entries[1:2]))
            if killed:
                # Its own clean-up does nothing.
                monkeypatch.setattr(
                    importing,
                    "take_back_abandoned",
                    lambda: Import.objects.update(alive_at=timezone.now()),
                )
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        importing.import_entries(entries, interrupt)
    monkeypatch.undo()
    kept = {row.deal for row in earlier}
    importing.take_back_abandoned()
    assert (set(importing.finished()), Deal.objects.count()) == (kept, 4 if killed else 2)
    time.shift(importing.ABANDONED_AFTER * 2)
    importing.take_back_abandoned()
    assert set(Deal.objects.all()) == kept


def test_numbered_columns_are_a_heading(tmp_path):
    heading = ";".join(["Nimi", *(f"C{number}" for number in range(1, 105))])
    row = ";".join(["Joulu", *(OTHER[at : at + 2] for at in range(0, 208, 2))])
    assert import_deals(tmp_path / "deals", f"{heading}\n{row}") == [
        ["Joulu", Deal.objects.get(cards=OTHER).code]
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("PK\3\4\x14\0\0\0\nxl/workbook.xml", "not text: save it as CSV"),
        (
            "Tasks: " + "\n".join(OTHER[at : at + 20] for at in range(0, 208, 20)),
            "line 1: .* several lines",
        ),
        (";".join(sorted(f"C{n}" for n in range(1, 105))) + f"\n{OTHER}", "must be in order"),
        (f"{OTHER[:20]}\n{OTHER}", "line 1: a deal has 104 cards, not 10"),
    ],
)
def test_a_file_of_another_form_is_told_the_cause(tmp_path, text, cause):
    with pytest.raises(CommandError, match=cause):
        import_deals(tmp_path / "deals", text)
