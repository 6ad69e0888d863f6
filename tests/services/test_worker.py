import asyncio

from prometheus_client import REGISTRY

from game.services import worker


async def test_a_job_is_in_the_metrics_before_it_has_ever_succeeded():
    seen, tried = [], asyncio.Event()

    def sample(name):
        return REGISTRY.get_sample_value(f"spider_job_{name}", {"job": "broken"})

    async def broken():
        seen.append(sample("failures_total"))
        tried.set()
        raise ValueError

    task = asyncio.create_task(worker._repeat("broken", broken, 600))
    await tried.wait()
    task.cancel()
    assert [*seen, sample("failures_total")] == [0, 1]
    assert sample("succeeded_timestamp_seconds") is None
