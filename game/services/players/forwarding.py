"""A merge ends one token, which other browsers may still hold. They follow it to the new one."""

import hashlib
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet

from game.models import Forwarding
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services.players import identity

MERGED = "merged"


def leave(old_token: str, new_token: str) -> None:
    """Call it in the merge's transaction."""
    Forwarding.objects.update_or_create(
        key=identity.player_key(old_token),
        defaults={
            "player_id": identity.player_key(new_token),
            "sealed_token": _seal(old_token).encrypt(new_token.encode()).decode(),
        },
    )


def follow(token: str) -> str:
    """The token that has this one's games, which is nearly always the same one."""
    passed = set()
    while token not in passed:
        passed.add(token)
        if found := Forwarding.objects.filter(key=identity.player_key(token)).first():
            token = _seal(token).decrypt(found.sealed_token).decode()
    return token


def refuse_merged(key: str) -> None:
    """So that an old token follows its games, and does not begin a new player."""
    if Forwarding.objects.filter(key=key).exists():
        raise Refusal("not_found", messages.NO_GAME, reason=MERGED)


def _seal(token: str) -> Fernet:
    # Without the site's secret key, so that changing it strands nobody. A token cannot be guessed.
    return Fernet(urlsafe_b64encode(hashlib.sha256(f"forwarding {token}".encode()).digest()))
