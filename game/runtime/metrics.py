"""What Prometheus reads of one process. None of it names a player or an address."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("spider_sockets", "Open sockets")
COMMAND_SECONDS = Histogram(
    "spider_command_seconds",
    "From a command to its reply, searches apart",
    buckets=(0.002, 0.01, 0.05, 0.1, 0.5, 2),
)
REFUSALS = Counter("spider_refusals", "Error replies", ["code"])
CUT_OFF = Counter("spider_sockets_cut_off", "Sockets closed for their behaviour", ["cause"])
# Prometheus sees no increase in a series that is born with a whole burst in it.
CUT_OFF.labels("flooding")
CUT_OFF.labels("not_reading")
HINTS = Counter("spider_hints", "Hints, by who gave them", ["source"])
for _source in ("expert", "light", "fallback"):
    HINTS.labels(_source)
SOLVER_RESTARTS = Counter("spider_solver_restarts", "Solver processes that ended")
JOB_SUCCEEDED = Gauge(
    "spider_job_succeeded_timestamp_seconds", "A worker job's last success", ["job"]
)
JOB_FAILURES = Counter("spider_job_failures", "A worker job's failed rounds", ["job"])
