from game.engine.gathering import gathering_route
from game.engine.rules import play_route
from tests.engine.drawing import drawn, run

EMPTY = "\n-" * 7


def test_groups_are_joined_and_a_covering_king_is_lifted():
    table = (
        f"{run('H', '5432A')} {run('S', 'KQJT9')}\n{run('S', '8765432A')} {run('H', 'KQJT9876')}"
    )
    position = drawn(f"{table}\n-{EMPTY}", runs=6)
    route = gathering_route(position)
    assert len(route) == 3
    assert play_route(position, route).score == 500 - 3 + 200


def test_nothing_is_offered_while_a_card_is_hidden():
    assert gathering_route(drawn(f"{run('S', 'KQJT98765432')}\nAS\n-{EMPTY}", runs=7))
    assert not gathering_route(drawn(f"{run('S', 'KQJT9876543')}\n[AS] 2S\n-{EMPTY}", runs=7))


def test_nothing_is_offered_while_there_is_stock_or_real_play_left():
    assert not gathering_route(drawn(f"KS\nQS\nJS{EMPTY}", stock=run("S", "T98765432A"), runs=7))
    assert not gathering_route(drawn("KS\nQH"))
