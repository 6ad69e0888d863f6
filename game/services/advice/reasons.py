"""Why a move is advised, in one sentence that its line makes true."""

from game.engine.moves import Move, TableMove
from game.engine.position import Position
from game.runtime import messages
from game.solver.jobs import Goal, Idea

_AT_ONCE = {
    Goal.TURNS_CARD: messages.TURNS_CARD,
    Goal.FREES_COLUMN: messages.FREES_COLUMN,
    Goal.JOINS_SUIT: messages.JOINS_SUIT,
    Goal.COMPLETES_RUN: messages.COMPLETES_RUN,
    Goal.DEALS: messages.DEALS,
    Goal.PREPARES_DEAL: messages.PREPARES_DEAL,
}
_AS_A_STEP = {
    Goal.TURNS_CARD: messages.TOWARD_CARD,
    Goal.FREES_COLUMN: messages.TOWARD_COLUMN,
    Goal.JOINS_SUIT: messages.TOWARD_SUIT,
    Goal.COMPLETES_RUN: messages.TOWARD_RUN,
    Goal.DEALS: messages.TOWARD_DEAL,
    Goal.PREPARES_DEAL: messages.TOWARD_DEAL,
}


def reason_for(idea: Idea) -> str:
    sentence = (_AT_ONCE if idea.step == idea.steps else _AS_A_STEP)[idea.goal]
    return sentence.format(column=(idea.column or 0) + 1, step=idea.step, steps=idea.steps)


def reason_seen(position: Position, move: Move) -> str:
    """For a move that comes without its line: what it does by itself, as the player can see."""
    if not isinstance(move, TableMove):
        return str(messages.DEALS)
    source, target = position.columns[move.source], position.columns[move.target]
    if move.count == len(source.cards) and source.hidden:
        return messages.TURNS_CARD.format(column=move.source + 1)
    if target.cards and source.cards[-move.count].continues(target.cards[-1]):
        return messages.JOINS_SUIT.format(column=move.target + 1)
    if move.count == len(source.cards) and target.cards:
        return messages.FREES_COLUMN.format(column=move.source + 1)
    return str(messages.PREPARES_MOVES)
