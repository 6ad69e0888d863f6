"""PostgreSQL counts a group's places only under the group's lock."""

from tests.faults.visits import requested, statuses

FILL = """
INSERT INTO game_membership (group_id, player_id, nickname, joined_at)
SELECT %s, key, '', now() FROM game_player WHERE key LIKE 'pupil%%' RETURNING id
"""
PUPILS = """
INSERT INTO game_player (key, public_id, name, created_at, seen_at, hidden, shared)
SELECT 'pupil' || n, 'pupil' || n, 'Oppilas', now(), now(), false, false
FROM generate_series(1, 189) n RETURNING key
"""


def test_thirty_join_at_once_where_ten_fit(production):
    with requested(production.site, ["/porukka/"], form={"id": "ABCD6789"}):
        pass
    [(code,)] = production.rows("SELECT id || secret FROM game_playergroup WHERE id = 'ABCD6789'")
    production.rows(PUPILS)
    production.rows(FILL, "ABCD6789")
    with requested(production.site, [f"/porukka/{code}/"] * 30, form={}) as pages:
        pass
    assert statuses(pages) == {302: 10, 409: 20}
