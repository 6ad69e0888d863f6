"""A reader plays on the articles' tables, and finds their own game as they left it."""

from playwright.sync_api import expect

from game.web.worked_positions import positions


def test_other_suits_and_a_worked_position_leave_the_front_pages_game(visit, site):
    player = visit("practice")
    page = player.page
    player.drag("0>2:1")
    player.expect_moves(1)
    own = player.columns()

    player.open(f"{site.url}/4-maata/")
    expect(player.part("deal")).to_contain_text("4 maata")
    dealt = player.columns()
    assert player.open(f"{site.url}/4-maata/?kieli=en").columns() == dealt
    assert page.url == f"{site.url}/en/4-suits/"

    page.goto(f"{site.url}/en/strategy/?kieli=fi")
    page.get_by_role("link", name="Pelaa tilanne 3").click()
    expect(player.part("goal")).to_contain_text("Joko on aika jakaa")
    player.deal()
    expect(player.part("outcome")).to_contain_text("Jako peitti mahdollisuuden")
    player.button("Pelaa tästä koko peli").dblclick()
    player.saved()
    worked = positions()[2]
    for move in worked.better:
        player.drag(str(move))
    player.expect_moves(worked.line.ply + len(worked.better))
    assert player.columns()[0] == [None, worked.solved.columns[0].cards[0].name]

    assert player.open(site.url).columns() == own
