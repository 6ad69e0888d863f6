"""The real site, from any installation and on any day."""

import subprocess
import time
import urllib.request
from contextlib import suppress

from prometheus_client.parser import text_string_to_metric_families

from tests.releases.folders import HERE
from tests.support.servers import COMMAND, Site, free_port, wait_until


class DatedSite(Site):
    """It has no worker, so that what is only in Redis stays there until `work` is called."""

    def __init__(self, data_dir, moment, command=COMMAND, **env):
        self.command = command
        self.metrics_port = free_port()
        self._offset = moment.timestamp() - time.time()
        clock = {"PYTHONPATH": str(HERE / "clock"), "CLOCK_OFFSET_SECONDS": str(self._offset)}
        # Without bytecode, each of these short processes would spend seconds compiling Django.
        super().__init__(data_dir, PYTHONDONTWRITEBYTECODE="", **clock, **env)

    def now(self):
        return time.time() + self._offset

    def launch(self):
        flags = ("--port", self.port, "--metrics", self.metrics_port, "--no-worker")
        return self._spawn("serve", *flags)

    def run(self, *arguments, stdin=""):
        return subprocess.run(
            [*self.command, *arguments], env=self.env, input=stdin, text=True, capture_output=True
        )

    def work(self, *jobs):
        """Runs a worker until each of the jobs has succeeded."""
        port = free_port()

        def done():
            with suppress(OSError):
                family = _metrics(port)["spider_job_succeeded_timestamp_seconds"]
                return {sample.labels["job"] for sample in family.samples} >= set(jobs)

        with self._spawn("worker", "--metrics", port) as worker:
            try:
                wait_until(done)
            finally:
                worker.terminate()

    def metrics(self):
        return _metrics(self.metrics_port)

    def _spawn(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.Popen(command, env=self.env, stdout=subprocess.DEVNULL)


def _metrics(port):
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics", timeout=10) as response:
        families = text_string_to_metric_families(response.read().decode())
        return {family.name: family for family in families}
