from tests.support.clients import Client

_MERGE = """
from game.services.players import transfers
transfers.accept(transfers.offer({into!r}, ""), "", "a browser", {own!r})
"""


def test_a_socket_with_a_merged_players_token_goes_on_with_its_game(site, player):
    game = player.play(["d"])
    with Client(site) as other:
        site.shell(_MERGE.format(into=other.token, own=player.token))
    with Client(site, player.token, f"game={game['id']}") as third:
        assert third.greeting["owner"] == other.greeting["owner"]
        assert (third.game["id"], third.play(["d"])["ply"]) == (game["id"], 2)
