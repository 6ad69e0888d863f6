import io
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from game.engine.deal import shuffled
from game.engine.position import opening
from game.solver.expert.network import ENDING, NETWORK, PASSING
from game.solver.expert.player import searcher_for
from game.solver.expert.sight import sight_of
from game.solver.expert.training import schedule
from game.solver.expert.training.gradient import add_gradient, judge, workspace_for
from game.solver.expert.training.learner import Tuning
from game.solver.expert.training.replay import SAMPLE, ReplayBuffer, note
from game.solver.expert.weights import read_network

TABLES = 8


@pytest.fixture
def searched():
    """The first tables of a search, as samples and as the search judged them."""
    searcher, samples = searcher_for(4), np.zeros(TABLES, SAMPLE)
    sight = sight_of(opening(shuffled(4, Random(0))), 4)
    searcher.search(sight, 12, 6)
    assert searcher.state["size"][0] >= TABLES
    samples["stage"] = sight.deals_left
    for table in range(TABLES):
        note(searcher.pool, searcher.tables, table, samples, table)
    return samples, searcher.tables[:TABLES].copy()


@pytest.mark.parametrize(("question", "field"), [(ENDING, "value"), (PASSING, "policy")])
def test_the_trainer_and_the_search_judge_a_table_alike(searched, question, field):
    samples, tables = searched
    workspace = workspace_for(read_network(4))
    judged = [judge(workspace, sample)[question] for sample in samples]
    assert judged == pytest.approx(tables[field], abs=1e-3)


@pytest.mark.parametrize("layer", NETWORK.names)
def test_the_gradient_foretells_what_a_small_step_does(searched, layer):
    samples, _ = searched
    network, gradient, *_ = workspace = workspace_for(read_network(4))
    before = 0
    for sample in samples:
        before += judge(workspace, sample)[ENDING]
        add_gradient(workspace, ENDING, 1.0)
    network[layer] += 0.01 * gradient[layer] / np.sum(gradient[layer] ** 2)
    after = sum(judge(workspace, sample)[ENDING] for sample in samples)
    assert after - before == pytest.approx(0.01, rel=0.2)


def test_a_stretch_of_samples_never_joins_the_newest_to_the_oldest():
    ring, samples = ReplayBuffer(10), np.zeros(27, SAMPLE)
    samples["number"] = range(27)
    for batch in np.split(samples, 3):
        ring.add(batch)
    drawn = ring.draw(np.random.default_rng(0), 50, 3)["number"]
    assert set(map(tuple, drawn)) == {(18, 19, 20), (21, 22, 23), (24, 25, 26)}


def test_the_same_seed_gives_the_same_networks_on_any_number_of_cores(tmp_path, monkeypatch):
    term = schedule.Term(2, 2, 3, Tuning(0.1, 1, 0.7, 0.5, 1), blind_deals=1)
    for suits in schedule.SCHEDULES:
        monkeypatch.setitem(schedule.SCHEDULES, suits, [term])
    # Fewer than the games yield, so that the ring wraps around.
    monkeypatch.setattr(schedule, "_MOST_SAMPLES", 150)
    progress = io.StringIO()
    call_command("train_expert", str(tmp_path), stderr=progress)
    assert "1-suit round 2 of 2" in progress.getvalue()

    with ThreadPoolExecutor(1) as one_core:
        *_, last = schedule.train(2, read_network(4, tmp_path), 0, one_core)
    four, two = (read_network(suits, tmp_path).view(np.float32) for suits in (4, 2))
    assert np.array_equal(two, last.network.view(np.float32).astype(np.float16))
    assert not np.array_equal(two, four)


def test_a_folder_that_cannot_be_made_is_refused_before_any_training(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="Cannot use"):
        call_command("train_expert", str(tmp_path / "file"))
