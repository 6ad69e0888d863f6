"""Acting on a game from synchronous code, without a seat at it."""

from game.runtime import news
from game.runtime.outage import Unavailable
from game.services.play.actions import Action
from game.services.play.livegame import LiveGame, replayed
from game.services.play.seat import TRIES, topic_of
from game.store.current import current_store
from game.store.record import now_ms


def act_aside(
    player: str, game_id: str, action: Action, held: LiveGame | None = None
) -> LiveGame | None:
    """None if the game is no longer there. A seat that holds it will load it again."""
    store = current_store()
    for _ in range(TRIES):
        saved = store.load(player, game_id)
        if saved is None:
            return None
        held = replayed(saved, held)
        changed = action(held, now_ms())
        if changed is held:
            return held
        if store.replace(held.change_to(changed)):
            if topic := topic_of(changed):
                news.announce(topic)
            return changed
    raise Unavailable(f"the game {game_id} keeps changing")
