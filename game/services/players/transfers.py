"""Moving to another device. Both browsers end up as one player, with both histories."""

from base64 import urlsafe_b64encode
from datetime import timedelta

from cryptography.fernet import Fernet
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.models import Game, Player, Transfer
from game.models.codes import new_code, tidy_code
from game.runtime import limits, messages
from game.runtime.refusal import Refusal
from game.services import enrolment
from game.services.advice import assisted
from game.services.dailies import helps
from game.services.players import forwarding, identity, merging
from game.store.current import current_store

# About 59 bits, against a hundred tries an address in its lifetime.
CODE_LENGTH = 12
LIFE = timedelta(minutes=10)


def offer(token: str, address: str) -> str:
    """A new code for the player, in place of any earlier one."""
    limits.spend(limits.TRANSFER_CODES, address)
    code = new_code(CODE_LENGTH)
    with enrolment.as_player(identity.player_key(token), address) as player:
        Transfer.objects.filter(player=player).delete()
        Transfer.objects.create(
            code_hash=_hash(code),
            player=player,
            encrypted_token=_cipher(code).encrypt(token.encode()).decode(),
            expires_at=timezone.now() + LIFE,
        )
    return code


def inspect(typed: str, address: str, browser: str) -> Transfer:
    """The transfer that a code stands for, without using it up. Raises `Refusal`."""
    limits.spend(limits.TRANSFER_TRIES, address)
    live = Transfer.objects.filter(expires_at__gt=timezone.now(), used_by__in=("", _mark(browser)))
    live = live.select_related("player")
    transfer = live.filter(code_hash=_hash(typed)).first()
    if transfer is None:
        raise Refusal("not_found", messages.NO_TRANSFER)
    return transfer


def accept(typed: str, address: str, browser: str, own_token: str | None) -> str:
    """Uses the code up, adds this browser's history to its player's, and returns their token."""
    transfer = inspect(typed, address, browser)
    token = _cipher(typed).decrypt(transfer.encrypted_token).decode()
    if own_token in (None, token):
        _use(transfer, browser, shared=own_token is None)
        return token
    assert own_token
    store = current_store()
    # The merge weighs each side's games against the other's, so both must be in SQL.
    unfinished = Game.objects.unfinished().filter(player=transfer.player_id)
    store.save(list(unfinished.values_list("player", "id")))
    own_key = identity.player_key(own_token)
    with store.closing(own_key), transaction.atomic():
        players = Player.objects.filter(key__in=(own_key, transfer.player_id)).order_by("key")
        locked = {player.key: player for player in players.select_for_update(no_key=True)}
        # This fails if the code's player has been deleted or merged meanwhile.
        _use(transfer, browser, shared=True)
        if own := locked.get(own_key):
            forwarding.leave(own_token, token)
            merging.merge(own, locked[transfer.player_id])
    assisted.spread_marks(transfer.player_id)
    helps.note_elsewhere(transfer.player_id)
    return token


def _use(transfer: Transfer, browser: str, *, shared: bool) -> None:
    usable = Transfer.objects.filter(pk=transfer.pk, used_by__in=("", _mark(browser)))
    if not usable.update(used_by=_mark(browser)):
        raise Refusal("not_found", messages.NO_TRANSFER)
    if shared:
        Player.objects.filter(key=transfer.player_id).update(shared=True)


def _mark(browser: str) -> str:
    return salted_hmac("transfer.browser", browser, algorithm="sha256").hexdigest()


def _hash(typed: str) -> str:
    return _derive("transfer.find", typed).hex()


def _cipher(typed: str) -> Fernet:
    return Fernet(urlsafe_b64encode(_derive("transfer.seal", typed)))


def _derive(purpose: str, typed: str) -> bytes:
    return salted_hmac(purpose, tidy_code(typed, CODE_LENGTH), algorithm="sha256").digest()
