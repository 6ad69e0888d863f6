from game.store import current_store
from game.store.contract import Unavailable

__all__ = ["Unavailable", "can_serve"]


async def can_serve() -> bool:
    try:
        await current_store().ping()
    except Unavailable:
        return False
    return True
