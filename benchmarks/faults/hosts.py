"""Hosts that are network namespaces on one bridge, and partitions between them. It needs root."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.servers import Host

_INSIDE = "SPIDER_FAULTS_ISOLATED"
_NETWORK = "10.77.0"
# Frames for an address that no host has are dropped, and the sender is told nothing.
_NOBODY = "02:00:00:00:00:ff"


class Namespace(Host):
    def __init__(self, number: int) -> None:
        self.name = f"spider-{os.getpid()}-{number}"
        self.address = f"{_NETWORK}.{number}"

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Only this thread enters."""
        with (
            Path("/proc/thread-self/ns/net").open() as home,
            Path("/run/netns", self.name).open() as own,
        ):
            _enter(own.fileno())
            try:
                yield
            finally:
                _enter(home.fileno())


def leave_the_machines_network() -> None:
    """Starts this command anew with a network of its own, which ends with it."""
    if _INSIDE not in os.environ:
        command = ["unshare", "--net", "--mount", *sys.orig_argv]
        os.execvpe(command[0], command, os.environ | {_INSIDE: "1"})


@contextmanager
def network(hosts: int) -> Iterator[list[Namespace]]:
    assert _INSIDE in os.environ
    _ip("link set lo up")
    _ip("link add bridge0 up type bridge")
    _ip(f"address add {_NETWORK}.1/24 dev bridge0")
    with ExitStack() as stack:
        made = [Namespace(2 + number) for number in range(hosts)]
        for number, host in enumerate(made):
            _ip(f"netns add {host.name}")
            stack.callback(_ip, f"netns delete {host.name}")
            _ip(f"link add port{number} up master bridge0 type veth peer eth0 netns {host.name}")
            _ip(f"-n {host.name} address add {host.address}/24 dev eth0")
            _ip(f"-n {host.name} link set eth0 up")
            _ip(f"-n {host.name} link set lo up")
        yield made


@contextmanager
def partitioned(one: Host, others: Iterable[Host], *, from_bots: bool = False) -> Iterator[None]:
    """Every packet between them is lost, both ways."""
    pairs = [pair for other in others for pair in ((one, other), (other, one))]
    ways = [(_end_of(sender), receiver.address) for sender, receiver in pairs]
    if from_bots:
        ways += [(_end_of(one), f"{_NETWORK}.1"), ("neigh {} dev bridge0", one.address)]
    for end, address in ways:
        _ip(end.format(f"replace {address} lladdr {_NOBODY} nud permanent"))
    try:
        yield
    finally:
        for end, address in ways:
            _ip(end.format(f"delete {address}"))


def _end_of(host: Host) -> str:
    assert isinstance(host, Namespace)
    return f"-n {host.name} neigh {{}} dev eth0"


def _ip(command: str) -> None:
    subprocess.run(["ip", *command.split()], check=True)


def _enter(namespace: int) -> None:
    if ctypes.CDLL(None, use_errno=True).setns(namespace, 0):
        raise OSError(ctypes.get_errno(), "setns")
