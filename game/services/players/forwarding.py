"""A merge ends one token, which other browsers may still hold. They follow it to the new one."""

import hashlib
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet

from game.models import Forwarding
from game.services.players import identity

# Written out, since nearly every page asks.
_BY_KEY = f"SELECT * FROM {Forwarding._meta.db_table} WHERE key = %s"


def leave(old_token: str, new_token: str) -> None:
    """Call it in the merge's transaction."""
    Forwarding.objects.update_or_create(
        key=identity.player_key(old_token),
        defaults={
            "player_id": identity.player_key(new_token),
            "encrypted_token": _cipher(old_token).encrypt(new_token.encode()).decode(),
        },
    )


def follow(token: str) -> str:
    """The token that has this one's games, which is nearly always the same one."""
    passed = set()
    while token not in passed:
        passed.add(token)
        for found in Forwarding.objects.raw(_BY_KEY, [identity.player_key(token)]):
            token = _cipher(token).decrypt(found.encrypted_token).decode()
    return token


def _cipher(token: str) -> Fernet:
    # Without the site's secret key, so that changing it strands nobody. A token cannot be guessed.
    return Fernet(urlsafe_b64encode(hashlib.sha256(f"forwarding {token}".encode()).digest()))
