import io
from random import Random

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from game.engine.deal import shuffled
from game.engine.position import opening
from game.solver.expert.network import ENDING, NETWORK, PASSING
from game.solver.expert.player import searcher_for
from game.solver.expert.records import blank
from game.solver.expert.sight import sight_of
from game.solver.expert.training import course
from game.solver.expert.training.gradient import Pass
from game.solver.expert.training.lessons import Lessons
from game.solver.expert.weights import read_network

QUESTIONS = [(ENDING, "value"), (PASSING, "promise")]


@pytest.fixture
def searched():
    """The first tables of a search, as lessons and as the search judged them."""
    searcher, lessons = searcher_for(4), Lessons(8)
    searcher.search(sight_of(opening(shuffled(4, Random(0))), 4), 12, 6)
    assert searcher.state["size"][0] >= 8
    for table in range(8):
        lessons.add(searcher, 5, table, 0)
    return lessons, searcher.tables[:8].copy()


@pytest.mark.parametrize(("question", "field"), QUESTIONS)
def test_the_trainer_and_the_search_judge_a_table_alike(searched, question, field):
    lessons, tables = searched
    judged = Pass(read_network(4), lessons.facts, lessons.stages, question)
    assert judged.values == pytest.approx(tables[field], abs=1e-3)


@pytest.mark.parametrize("layer", [name for name in NETWORK.names if name != "promise"])
def test_the_gradient_foretells_what_a_small_step_does(searched, layer):
    lessons, _ = searched
    network, gradient = read_network(4), blank(NETWORK)
    before = Pass(network, lessons.facts, lessons.stages, ENDING)
    before.add_gradient(np.ones(8, np.float32), gradient, 1)
    network[layer] += 0.01 * gradient[layer] / np.sum(gradient[layer] ** 2)
    after = Pass(network, lessons.facts, lessons.stages, ENDING)
    assert np.sum(after.values - before.values) == pytest.approx(0.01, rel=0.2)


def test_the_command_writes_the_same_networks_from_the_same_seed(tmp_path, monkeypatch):
    for suits in course.COURSES:
        monkeypatch.setitem(course.COURSES, suits, [course.Term(2, 3, 3, 0.1, 1, 0.7, 1)])
    # Fewer than the games yield, so that the ring wraps around.
    monkeypatch.setattr(course, "_MOST_LESSONS", 150)
    progress = io.StringIO()
    call_command("train_expert", str(tmp_path / "one"), stderr=progress)
    for suits in (4, 2):
        call_command("train_expert", str(tmp_path / "two"), suits=suits, stderr=progress)
    assert "1-suit round 2 of 2" in progress.getvalue()
    one, two = (read_network(2, tmp_path / name).view(np.float32) for name in ("one", "two"))
    assert np.isfinite(one).all()
    assert np.array_equal(one, two)
    assert not np.array_equal(one, read_network(4, tmp_path / "one").view(np.float32))


def test_a_folder_that_cannot_be_made_is_refused_before_any_training(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="Cannot use"):
        call_command("train_expert", str(tmp_path / "file"))
