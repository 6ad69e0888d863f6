"""The real commands on the site's own tables. The last test runs the others on PostgreSQL."""

import io
import os
import subprocess
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice

from game.models import (
    Daily,
    DailyResult,
    Deal,
    Erasure,
    Game,
    Membership,
    Notice,
    Player,
    PlayerGroup,
    Shelf,
)
from game.services import second_factor, staff
from game.services.backups import deletions, epoch
from game.services.backups.current import current_database, disconnect
from game.services.dailies import moderation, schedule
from game.services.deals import bank, curation, lookup
from game.services.players import forwarding, merging, own_data
from game.services.puzzles import days, stock
from tests.support.banks import shelve
from tests.support.crowds import made_up_game
from tests.support.groups import Person, win
from tests.support.moderators import PASSWORD, client_of, logged, make_moderator
from tests.support.servers import require

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def site(transactional_db, tmp_path, settings, monkeypatch):
    settings.BACKUP_DIR = tmp_path / "backups"
    if connection.vendor == "sqlite":
        # Other tests' threads keep the shared file open, as a running site would.
        connection.cursor().execute("VACUUM INTO %s", [str(tmp_path / "db.sqlite3")])
        monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / "db.sqlite3")
    else:
        monkeypatch.setenv("PATH", str(Path(require("initdb")).resolve().parent), os.pathsep)
    disconnect()
    yield
    disconnect()


def run(*words):
    call_command(*words, stdout=(said := io.StringIO()))
    return said.getvalue().strip()


def replaced_by(told):
    return told.splitlines()[0].split(" is in ")[1]


def lose_database(*, deploy_again=False):
    name = connection.settings_dict["NAME"]
    disconnect()
    if connection.vendor == "sqlite":
        name.unlink()
    else:
        with current_database()._server() as server:
            server.execute(f'DROP DATABASE "{name}"')
            if deploy_again:
                server.execute(f'CREATE DATABASE "{name}"')
    if deploy_again:
        run("migrate")


def person():
    someone = Person()
    Player.objects.create(key=someone.key)
    return someone


def merge(own, into):
    forwarding.leave(own.token, into.token)
    with transaction.atomic():
        merging.merge(Player.objects.get(key=own.key), Player.objects.get(key=into.key))


def with_second_factor(user):
    app = TOTPDevice.objects.create(user=user)
    user.staticdevice_set.create()
    second_factor.renew_backup_codes(user)
    return [app.key, *second_factor.backup_codes(user)]


def contents(file):
    if connection.vendor == "sqlite":
        return Path(file).read_bytes()
    return subprocess.run(["pg_restore", "--file=-", file], capture_output=True, check=True).stdout


def test_a_retired_puzzle_stays_retired_and_each_day_keeps_its_puzzle():
    backup = run("backup")
    retired = days.coming()[1].puzzle
    days.set_retired(retired, True)
    drawn = [day.puzzle_id for day in days.coming()]
    run("restore", backup)
    assert [day.puzzle_id for day in days.coming()] == drawn
    assert stock.find(retired.id).retired


def test_accounts_stay_as_they_are_now_and_no_file_holds_a_secret():
    maija, closed, deleted = map(make_moderator, ("maija", "ville", "kalle"))
    secrets = [*with_second_factor(maija), client_of(maija).session.session_key]
    backup = run("backup")
    assert second_factor.verify(maija, secrets[1])
    maija.set_password("seitsemän veljestä")
    maija.save()
    staff.close(closed)
    deleted.delete()
    client_of(make_moderator("uusi")).get("/admin/game/deal/export/")
    told = run("restore", backup)
    assert "Locked" not in told
    active = User.objects.filter(is_active=True, groups__name=staff.GROUP)
    maija, newer = active.order_by("username")
    assert (maija.check_password("seitsemän veljestä"), newer.check_password(PASSWORD)) == (
        True,
        True,
    )
    assert [TOTPDevice.objects.get().key, *second_factor.backup_codes(maija)] == [
        secrets[0],
        *secrets[2:-1],
    ]
    assert (Session.objects.count(), len(logged())) == (0, 1)
    for held in map(contents, (backup, replaced_by(told))):
        assert b"maija" in held
        assert [secret for secret in secrets if secret.encode() in held] == []


@pytest.mark.parametrize("deploy_again", [False, True])
def test_after_a_loss_deletions_hold_and_what_is_unknown_is_shut(deploy_again, caplog):
    make_moderator()
    stays, merged, gone = person(), person(), person()
    link = stays.found()
    gone.join(link)
    [reserved] = shelve(shelf="reserve")
    made_up_game("a" * 12, deal=shelve()[0], player_id=stays.key, status="playing").save()
    backup = run("backup")
    merge(merged, gone)
    own_data.erase(gone.key)
    lose_database(deploy_again=deploy_again)
    told = run("restore", backup)
    assert [player.key for player in Player.objects.all()] == [stays.key]
    assert (Erasure.objects.count(), Membership.objects.get().player_id) == (2, stays.key)
    assert ("not known: maija" in told, "changepassword NAME" in told) == (True, True)
    assert Game.objects.get().restored
    assert not User.objects.get().check_password(PASSWORD)
    assert (lookup.find(reserved.code).shelf, caplog.text) == ("pool", "")


def test_a_newer_backup_is_not_overruled_by_a_database_that_came_from_an_older_one():
    founder = person()
    founder.found()
    older = run("backup")
    PlayerGroup.objects.update(secret="RENEWED2")
    person()
    newer = run("backup")
    lose_database()
    run("restore", older)
    run("restore", newer)
    assert PlayerGroup.objects.get().secret == "RENEWED2"


def test_deals_that_were_shown_or_retired_stay_so():
    today = timezone.localdate()
    shelve(5, shelf="reserve")
    [retired] = shelve()
    coming = schedule.draw(today + timedelta(days=2), 1)
    backup = run("backup")
    shown = schedule.draw(today, 1)
    moderation.set_voided(shown, True)
    swapped = moderation.swap(coming, coming.deal_id)
    raced = bank.take_reserved(1, ["easy"], Shelf.RACE)
    curation.retire([retired.code])
    [spare] = shelve()
    secret = Deal.objects.get(shelf="reserve")
    run("restore", backup)
    assert dict(Deal.objects.values_list("code", "shelf")) == {
        **dict.fromkeys((shown.deal_id, swapped.code), "daily"),
        **dict.fromkeys((raced.code, retired.code, coming.deal_id), "retired"),
        spare.code: "pool",
        secret.code: "reserve",
    }
    dailies = Daily.objects.order_by("date").values_list("deal", "voided")
    assert list(dailies) == [(shown.deal_id, True), (swapped.code, False)]
    assert (lookup.find(shown.deal_id).is_contested, lookup.find(swapped.code)) == (True, None)


def test_decisions_on_players_and_groups_hold_also_when_the_restore_is_undone():
    shelve(shelf="reserve")
    daily = schedule.draw(timezone.localdate(), 1)
    founder, removed, cheat, phone = (person() for _ in range(4))
    link = founder.found(name="Ruma nimi")
    removed.join(link), cheat.join(link), phone.found()
    result, kept = win(cheat.key, daily, 1300), win(phone.key, daily, 1100)
    Notice.objects.create(text="Väärä tieto", ends_at=timezone.now() + timedelta(days=1))
    backup = run("backup")
    founder.do(link, "rename", name="Siisti")
    Membership.objects.filter(player=removed.key).delete()
    PlayerGroup.objects.filter(members__player=founder.key).update(secret="RENEWED2")
    PlayerGroup.objects.filter(members__player=phone.key).delete()
    moderation.set_results_hidden([result.pk], True)
    Notice.objects.all().delete()
    merge(phone, tablet := person())
    tablet.found(name="Uusi")
    assert epoch.current() == ""
    told, first_epoch = run("restore", backup), epoch.current()
    assert list(PlayerGroup.objects.values_list("name", "secret")) == [("Siisti", "RENEWED2")]
    assert [member.player_id for member in Membership.objects.all()] == [founder.key, cheat.key]
    assert (DailyResult.objects.get(hidden=True), Notice.objects.count()) == (result, 0)
    assert (Game.objects.get(id=kept.game_id).player_id, forwarding.follow(phone.token)) == (
        tablet.key,
        tablet.token,
    )
    own_data.erase(cheat.key)
    run("restore", replaced_by(told))
    assert set(PlayerGroup.objects.values_list("name", flat=True)) == {"Siisti", "Uusi"}
    assert (own_data.find(cheat.key), len({"", first_epoch, epoch.current()})) == (None, 3)


def test_a_backup_completes_the_record_of_deletions_and_lets_it_expire(settings, tmp_path, time):
    Erasure.objects.create(mark="a" * 32)
    run("backup", tmp_path / "elsewhere")
    for folder in (settings.BACKUP_DIR, tmp_path / "elsewhere"):
        assert deletions.read(folder) == {"a" * 32: timezone.now()}
    time.shift(own_data.KEPT_FOR + timedelta(days=1))
    run("backup")
    assert deletions.read(settings.BACKUP_DIR) == {}
