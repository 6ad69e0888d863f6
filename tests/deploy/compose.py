"""Runs docker-compose.yml as plain processes. Only addresses, ports and paths are changed.

Under `scripts/check-image`, the site's own services run in the image.
"""

import os
import re
import secrets
import shlex
import subprocess
import sys
from pathlib import Path

import psutil
import yaml

from tests.support.servers import free_port, require, wait_until

ROOT = Path(__file__).parents[2]
ADDRESSES = {"web": ["127.0.0.2", "127.0.0.3"], "worker": ["127.0.0.4"], "backup": ["127.0.0.5"]}


def documented(heading):
    """The commands under a heading of the operator's page."""
    section = (ROOT / "docs/operating.md").read_text().split(f"\n## {heading}\n")[1]
    lines = section.split("```sh\n")[1].split("```")[0].splitlines()
    return [line.removesuffix(" &&") for line in lines]


def in_image(command, env, volumes):
    flags = [f"--env={name}={value}" for name, value in env.items()]
    flags += [f"--volume={source}:{target}" for source, target in volumes.items()]
    return [*shlex.split(os.environ["IMAGE_RUN"]), *flags, os.environ["IMAGE"], *command]


def terminate(process):
    """Buildah would answer the signal by killing its command, so that gets the signal itself."""
    if "buildah" in os.environ.get("IMAGE_RUN", ""):
        inside = psutil.Process(process.pid).children(recursive=True)
        process = next((child for child in inside if child.name() == "spiderpasianssi"), process)
    process.terminate()


def _interpolate(text, variables):
    def value(match):
        name, operator, default = match.groups()
        return variables[name] if operator == "?" else variables.get(name, default)

    return re.sub(r"\$\{(\w+):([?-])(.*?)\}", value, text)


class Compose:
    def __init__(self, folder, postgres, dns_port, embedded):
        self.folder, self.embedded = folder, embedded
        self.ports = {port: free_port() for port in (80, 443, 6379, 8000, 9100)}
        self.ports[5432] = postgres.port
        names = re.findall(r"(?m)^(\w+)=$", (ROOT / ".env.example").read_text())
        self.secrets = {name: secrets.token_hex(32) for name in names if name != "SPIDER_DOMAIN"}
        # Caddy certifies localhost with its own authority, and asks no other.
        variables = {"SPIDER_DOMAIN": "localhost", "SPIDER_BANK_SIZE": "0", "SPIDER_SOLVERS": "1"}
        text = _interpolate((ROOT / "docker-compose.yml").read_text(), variables | self.secrets)
        self.services = yaml.safe_load(text)["services"]
        self.running = {}
        self.host_env = {
            "PATH": f"{Path(require('pg_dump')).parent}:{os.environ['PATH']}",
            "SPIDER_DATA_DIR": embedded.env["SPIDER_DATA_DIR"],
            "PGHOST": "127.0.0.1",
            "PGPORT": str(postgres.port),
        }
        self.proxy_env = {
            "HOME": str(folder),
            "PROXY_BIND": "127.0.0.1",
            "PROXY_DNS": f"127.0.0.1:{dns_port}",
            "PROXY_HTTP_PORT": str(self.ports[80]),
            "PROXY_HTTPS_PORT": str(self.ports[443]),
            "PROXY_WEB_PORT": str(self.ports[8000]),
        }
        self.authority = folder / ".local/share/caddy/pki/authorities/local/root.crt"
        # What PostgreSQL's image does at its first start.
        self.run("postgres", ["createdb", "-U", "spider", "spider"])

    def follow(self, heading):
        for line in documented(heading):
            words, stdin, target = shlex.split(line), b"", None
            if words[-2] in ("<", ">"):
                *words, direction, name = words
                if direction == "<":
                    stdin = (self.folder / name).read_bytes()
                else:
                    target = self.folder / name
            output = self._obey(words, stdin)
            if target:
                target.write_bytes(output)

    def _obey(self, words, stdin):
        match words:
            case ["spiderpasianssi", *arguments]:
                done = self.embedded.run(*arguments)
                assert done.returncode == 0, done.stderr
                return done.stdout.encode()
            case ["docker", "compose", "up", "-d"]:
                return self.up()
            case ["docker", "compose", "stop", *services]:
                return self.stop(*services)
            case ["docker", "compose", "exec", "-T", service, *command]:
                return self.run(service, command, stdin)
            case ["docker", "compose", "run", "--rm", "--no-deps", "-T", service, *command]:
                return self.run(service, command, stdin)
            case ["docker", "compose", "run", "--rm", "-T", service, *command]:
                return self.run(service, command, stdin)
        raise ValueError(f"No stand-in for {words}")

    def up(self):
        self.run("migrate")
        for group in (["redis"], ["web", "worker", "backup", "proxy"]):
            started = [
                (service, address, self._start(service, address))
                for service in group
                for address in ADDRESSES.get(service, ["127.0.0.1"])
                if (service, address) not in self.running
            ]
            for service, address, process in started:
                wait_until(lambda s=service, a=address, p=process: self._is_healthy(s, a, p))

    def stop(self, *services):
        keys = [key for key in self.running if key[0] in services]
        processes = [self.running.pop(key) for key in keys]
        for process in processes:
            terminate(process)
        for process in processes:
            process.wait(30)

    def run(self, service, command=(), stdin=b""):
        done = subprocess.run(**self._call(service, command), input=stdin, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    def log(self, service):
        return (self.folder / f"{service}.log").read_text()

    def _start(self, service, address):
        with (self.folder / f"{service}.log").open("a") as log:
            process = subprocess.Popen(**self._call(service, (), address), stdout=log, stderr=log)
        self.running[service, address] = process
        return process

    def _is_healthy(self, service, address, process):
        assert process.poll() is None, self.log(service)
        if service == "proxy":
            # The site's name, and the same with www.
            return self.log(service).count("certificate obtained") >= 2
        check = self._call(service, self.services[service]["healthcheck"]["test"][1:], address)
        return subprocess.run(**check, capture_output=True).returncode == 0

    def _volumes(self, service):
        """The folders that stand in for them. The image's user is none of this machine's."""
        targets = [volume.split(":")[1] for volume in self.services[service].get("volumes", [])]
        folders = {self.folder / target.lstrip("/"): target for target in targets}
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o777)
        return folders

    def _call(self, service, command, address="127.0.0.1"):
        def local(text):
            text = re.sub(r"0\.0\.0\.0|localhost(?=:)", address, text)
            text = re.sub(r"@(postgres|redis):", "@127.0.0.1:", text)
            if not contained:
                text = re.sub("^/backups", str(self.folder / "backups"), text)
            text = text.replace("/etc/caddy", str(ROOT / "deploy"))
            return re.sub(r"\b(5432|6379|8000|9100)\b", lambda n: str(self.ports[int(n[0])]), text)

        definition = self.services[service]
        contained = "build" in definition and "IMAGE" in os.environ
        program, *arguments = command or shlex.split(definition["command"])
        redis_port = str(self.ports[6379])
        own = Path(sys.executable).with_name(program)
        where = {
            "redis-server": ["--bind", address, "--port", redis_port],
            "redis-cli": ["-p", redis_port],
        }
        env = {name: local(str(value or "")) for name, value in definition["environment"].items()}
        if contained:
            return {
                "args": in_image([program, *map(local, arguments)], env, self._volumes(service))
            }
        return {
            "args": [
                own if own.exists() else require(program),
                *where.get(program, []),
                *map(local, arguments),
            ],
            "env": self.host_env | (self.proxy_env if service == "proxy" else {}) | env,
            "cwd": self.folder,
        }
