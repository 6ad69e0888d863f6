"""How often one address may do things. The counts are shared by all web processes."""

import ipaddress
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac

from game.services import messages
from game.services.refusal import Refusal
from game.store import current_store


class Limit(NamedTuple):
    name: str
    times: int
    seconds: int


TRANSFER_CODES = Limit("transfer-codes", 100, 600)
TRANSFER_TRIES = Limit("transfer-tries", 100, 600)
RACES = Limit("races", 100, 600)


async def spend(limit: Limit, address: str) -> None:
    """Raises `Refusal` once the address has used the limit up."""
    if not settings.RATE_LIMITS:
        return
    count = await current_store().count(f"{limit.name}:{disguise(address)}", limit.seconds)
    if count > limit.times:
        raise Refusal("rate_limited", messages.TOO_MANY_TRIES)


def disguise(address: str) -> str:
    """The same for one connection to the internet, and of no use to whoever reads it."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        network = address
    else:
        if isinstance(parsed, ipaddress.IPv6Address):
            # One household has a whole /64.
            network = str(parsed.ipv4_mapped or int(parsed) >> 64)
        else:
            network = str(parsed)
    return salted_hmac("address", network).hexdigest()[:20]
