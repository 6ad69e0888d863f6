"""What the puzzles' page puts on its table: a puzzle, a step of a lesson or a worked position.

Each is an `Exercise` of `static/js/types.d.ts`.
"""

from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from game.engine.cards import RANKS, Card, parse_card
from game.engine.deal import DEAL_SIZE
from game.engine.moves import STOCK_DEAL
from game.engine.position import COLUMNS, RUNS_TO_WIN, Column, Pile, Position
from game.engine.puzzle import Aim
from game.engine.view import snapshot
from game.models import Puzzle
from game.services.puzzles import ratings, shipped, stock
from game.web.worked_positions import positions

Exercise = dict[str, Any]

# A lesson's own goal. In a puzzle a stock deal is a miss.
_DEAL = "deal"
_STARTERS = 20


class Step(NamedTuple):
    prompt: Promise
    goal: str
    solution: str
    # Toward the free end. Face-down cards come before a bar.
    columns: tuple[str, ...]
    stock: str = ""
    solved: Promise | str = ""


def _middle(*columns: str) -> tuple[str, ...]:
    left = (COLUMNS - len(columns)) // 2
    return ("",) * left + columns + ("",) * (COLUMNS - left - len(columns))


LESSONS = {
    "first": (
        Step(
            _("Vedä kuutonen seiskan päälle: kortti käy yhtä suuremman päälle."),
            Aim.CARD,
            "4>5:1",
            _middle("9S | 6S", "7S"),
        ),
        Step(
            _("Järjestyksessä olevat kortit liikkuvat yhdessä: siirrä 9–8–7 kympin päälle."),
            Aim.CARD,
            "4>5:3",
            _middle("2S | 9S 8S 7S", "JS TS"),
        ),
        Step(
            _("Tyhjälle riville käy mikä tahansa kortti: siirrä kuningas sinne."),
            Aim.CARD,
            "4>5:1",
            ("", "", "", "QS JS", "5S | KS", "", "4S 3S", "", "", ""),
        ),
        Step(
            _("Kun siirrot loppuvat, paina pakkaa: jokainen rivi saa uuden kortin."),
            _DEAL,
            "d",
            tuple(f"4S | {rank}S" for rank in "K9373J5K9A"),
            stock="QS 8S 2S 6S 4S TS 4S 5S 8S 7S",
        ),
        Step(
            _("Kokoa sarja kuninkaasta ässään, niin se poistuu pöydältä."),
            Aim.RUN,
            "5>4:6",
            _middle("KS QS JS TS 9S 8S 7S", "6S 5S 4S 3S 2S AS"),
        ),
        Step(
            _("Kahdeksan sarjaa voittaa pelin: kokoa viimeinen."),
            Aim.WIN,
            "6>3:4 4>3:3 5>3:2",
            _middle("KS QS JS TS", "5S 4S 3S", "2S AS", "9S 8S 7S 6S"),
            solved=_("Voitit! Nyt osaat kaiken, mitä peliin tarvitaan."),
        ),
    ),
    "suits": (
        Step(
            _("Kortti käy myös toisen maan päälle: siirrä herttakuutonen pataseiskalle."),
            Aim.CARD,
            "4>5:1",
            _middle("9S | 6H", "8S 7S"),
        ),
        Step(
            _("Vain sama maa liikkuu yhdessä: siirrä ensin hertta pois ja sitten padat."),
            Aim.CARD,
            "4>5:1 4>3:2",
            _middle("9S", "QH | 8S 7S 6H", "7H"),
            solved=_("Juuri näin. Rakenna siis samaa maata aina kun voit: sarjaankin käy vain se."),
        ),
    ),
}


class _Question(NamedTuple):
    prompt: Promise
    goal: Aim
    column: int | None
    # What the goal takes after the article's moves.
    ending: str
    # Said of the article's own mistake.
    missed: Promise
    solved: Promise


_QUESTIONS = (
    _Question(
        _("Rivin 1 ysille käy kaksi kasia. Kumman siirrät? Jatka, kunnes kortti kääntyy."),
        Aim.DIG,
        9,
        "",
        _("Kortti kääntyi, mutta ainoa vapaa ysi kului, ja rivi 10 jäi lukkoon."),
        _("Juuri näin. Pura vaikea rivi silloin, kun se on mahdollista. Helppo voi odottaa."),
    ),
    _Question(
        _("Rivi 8 on tyhjä. Käännä kortti niin, että jokin rivi on lopuksi yhä tyhjä."),
        Aim.CARD_AND_COLUMN,
        None,
        "7>5:3",
        _("Kortti kääntyi, mutta ässä tukki tyhjän rivin, eikä sille ole vapaata kakkosta."),
        _("Juuri näin. Vie tyhjälle riville kortteja, jotka saat sieltä pois."),
    ),
    _Question(
        _("Joko on aika jakaa pakasta, vai saatko vielä kortin käännettyä?"),
        Aim.CARD,
        None,
        "",
        _("Jako peitti mahdollisuuden: kortin olisi saanut käännettyä ensin."),
        _("Juuri näin. Katso ennen jakoa myös siirrot, jotka eivät näytä muuttavan mitään."),
    ),
)


def of_puzzle(puzzle: Puzzle) -> Exercise:
    position = puzzle.position._replace(stock=())
    found = {"id": puzzle.id, "principle": puzzle.principle, "rating": round(puzzle.rating)}
    return _exercise(position, puzzle.goal, puzzle.column, puzzle.solution) | found


@cache
def starters() -> list[Exercise]:
    """For a browser that loses its connection before it has fetched any puzzles."""
    level = ratings.NEW_PLAYER.rating - ratings.LEAD
    nearest = sorted(shipped.read(), key=lambda puzzle: abs(puzzle.rating - level))
    return [of_puzzle(stock.row_of(each)) for each in nearest[: 10 * _STARTERS : 10]]


def lessons() -> dict[str, list[Exercise]]:
    return {name: [_of_step(step) for step in steps] for name, steps in LESSONS.items()}


def of_worked(index: int) -> Exercise:
    worked, question = positions()[index], _QUESTIONS[index]
    position = worked.line.position
    if worked.tempting != STOCK_DEAL:
        position = position._replace(stock=())
    solution = " ".join([*map(str, worked.better), question.ending])
    told = {"prompt": question.prompt, "solved": question.solved, "missed": question.missed}
    exercise = _exercise(position, question.goal, question.column, solution)
    return exercise | told | {"tempting": str(worked.tempting)}


def position_of(step: Step) -> Position:
    """The page knows a face-down card, and one in the stock, by its place in a deal."""
    piles = [[pile.split() for pile in text.rpartition("|")[::2]] for text in step.columns]
    places = count(COLUMNS)

    def pile(names: Iterable[str], at: Iterable[int] = places) -> Pile:
        return tuple(map(parse_card, names, at))

    columns = tuple(
        Column(pile(hidden, [column]), pile(cards)) for column, (hidden, cards) in enumerate(piles)
    )
    # The last step is the end of a whole game, so that its win is celebrated like one.
    done = RUNS_TO_WIN - 1 if step.goal == Aim.WIN else 0
    spare = [place for place in range(DEAL_SIZE) if place not in _places(columns)]
    runs = tuple(pile((rank + "S" for rank in RANKS[::-1]), spare[at::done]) for at in range(done))
    return Position(columns, pile(step.stock.split(), count(DEAL_SIZE - COLUMNS)), runs, 0)


def _of_step(step: Step) -> Exercise:
    told = {"prompt": step.prompt, "solved": step.solved}
    return _exercise(position_of(step), step.goal, None, step.solution) | told


def _exercise(position: Position, goal: str, column: int | None, solution: str) -> Exercise:
    names = {card.place: card.name for card in (*position.stock, *_cards(position.columns))}
    return {
        "table": snapshot(position),
        "cards": "".join(names.get(place, "??") for place in range(DEAL_SIZE)),
        "goal": goal,
        "column": column,
        "solution": solution.split(),
    }


def _cards(columns: Iterable[Column]) -> list[Card]:
    """Those that a line can show."""
    return [card for hidden, cards in columns for card in (*hidden[-1:], *cards)]


def _places(columns: Iterable[Column]) -> set[int]:
    return {card.place for card in _cards(columns)}
