"""A throwaway PostgreSQL cluster."""

import os
import shutil
import socket
import subprocess
import tempfile
from importlib.util import find_spec
from itertools import count
from pathlib import Path


def _programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    @staticmethod
    def missing():
        if not find_spec("psycopg"):
            return 'needs the "postgres" extra'
        return None if _programs() else "needs a PostgreSQL server (initdb)"

    def __init__(self, durable=False):
        self.port, self._numbers, self._durable = free_port(), count(), durable
        self._user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="digest-pg-")
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run(
            "initdb", "--auth=trust", "--username=digest", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.control("start")
        return self

    def __exit__(self, *_):
        self.control("stop", "--mode=immediate")
        shutil.rmtree(self.folder)

    def control(self, *action):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}" + ("" if self._durable else " -F")
        self._run("pg_ctl", *action, "--wait", "--log", f"{self.folder}/log", "-o", options)

    def new_database(self):
        import psycopg

        name, server = f"digest_{next(self._numbers)}", f"postgresql://digest@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [_programs() / program, "--pgdata", self.folder, *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)
