"""The local Neo4j: started on demand, shared between commands, stopped when idle."""

import json
import os
import secrets
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from ssi.support.drafts import draft_beside
from ssi.support.errors import InputError, ResourceError
from ssi.support.files import write_text
from ssi.support.home import default_home
from ssi.support.progress import Progress, Silent
from ssi_loader.downloads import Downloads
from ssi_loader.server import java

NEO4J_VERSION = "2026.08.1"
USERNAME = "neo4j"
_START_SECONDS = 300


@dataclass(frozen=True)
class State:
    version: str
    bolt_port: int
    http_port: int
    on_demand: bool
    format: int = 1

    @property
    def uri(self) -> str:
        return f"bolt://{java.LOOPBACK}:{self.bolt_port}"

    @property
    def browser(self) -> str:
        return f"http://{java.LOOPBACK}:{self.http_port}/browser/"


def idle_minutes() -> float:
    given = os.environ.get("SSI_IDLE_MINUTES") or "30"
    with suppress(ValueError):
        if float(given) > 0:
            return float(given)
    raise InputError(f"SSI_IDLE_MINUTES is a number above 0, not '{given}'")


class LocalServer:
    def __init__(
        self,
        home: Path | None = None,
        progress: Progress | None = None,
        version: str = NEO4J_VERSION,
    ) -> None:
        self.home = (home or default_home()).resolve()
        self.folder = self.home / "server"
        self.password_file = self.folder / "password"
        self.progress = progress or Silent()
        self.version = version
        self._state_file = self.folder / "state.json"
        self._clients = self.folder / "clients"
        self._turn = self.lock("turn")

    def lock(self, name: str) -> FileLock:
        """A lock between processes, which the system frees when its holder dies."""
        return FileLock(self.folder / f"{name}.lock")

    @property
    def auth(self) -> tuple[str, str]:
        return USERNAME, self.password_file.read_text().strip()

    def process(self) -> psutil.Process | None:
        """The running server. It is known by its arguments: a stored id could be another's."""
        mark = java.mark(self.folder)
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if {"@server.args", mark} <= set(process.cmdline()):
                    return process
        return None

    def status(self) -> State | None:
        return self._state() if self.process() else None

    def is_new(self) -> bool:
        return not (self.folder / "data").exists()

    def import_database(self, jars: list[Path], write_tables: Callable[[Path], list[str]]) -> None:
        """Give a new server its data, all at once. `write_tables` gives the importer's arguments."""
        with draft_beside(self.folder / "data") as draft:
            draft.mkdir()
            java.configure(draft, self.version, 0, 0)
            java.import_tables(draft, jars, write_tables(draft))
            (draft / "data").rename(self.folder / "data")

    def start(self, on_demand: bool = False, ports: tuple[int, int] | None = None) -> State:
        """Have the server running. Unless `on_demand`, it stays until it is stopped."""
        minutes = idle_minutes()
        with self.turn():
            running = self.status()
            if running and ports and ports != (running.bolt_port, running.http_port):
                raise ResourceError(f"Neo4j already runs at {running.uri}; `ssi db stop` it first")
            state = running or self._launch(on_demand, ports)
            if state.on_demand and not on_demand:
                state = self._save(replace(state, on_demand=False))
            if state.on_demand and not _is_held(self.lock("supervisor")):
                command = [
                    sys.executable,
                    "-m",
                    "ssi_loader.server.supervisor",
                    str(self.home),
                    str(minutes),
                ]
                java.detach(command, self.folder, "supervisor.log")
            self._wait_for(state)
            if not running:
                stays = (
                    f"until {minutes:g} minutes after its last use, or " if on_demand else "until "
                )
                self.progress.note(
                    f"Started Neo4j at {state.uri}. It stays up {stays}`ssi db stop`."
                )
            return state

    @contextmanager
    def client(self) -> Iterator[State]:
        """The server, started if need be, and never stopped for idleness inside this block."""
        held = FileLock(self._clients / f"{secrets.token_hex(8)}.lock")
        with self.turn():
            held.acquire()
        try:
            yield self.start(on_demand=True)
        finally:
            held.release()
            with suppress(OSError):
                self._clients.touch()

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        with self.turn():
            if not (process := self.process()):
                return False
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                deadline = time.monotonic() + 60
                while self.process():
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.1)
            return True

    def stop_if_idle(self, seconds: float) -> None:
        with self.turn():
            in_use = False
            for path in self._clients.iterdir():
                if _is_held(FileLock(path)):
                    in_use = True
                else:  # its holder has finished or died: the idle time starts here
                    path.unlink(missing_ok=True)
            state = self.status()
            idle = time.time() - self._clients.stat().st_mtime
            if state and state.on_demand and not in_use and idle > seconds:
                self.stop()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Within it, no other command starts or stops the server."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._clients.mkdir(exist_ok=True)
            with self._turn:
                yield
        except OSError as error:
            raise ResourceError(
                f"cannot use {self.home}: {error.strerror}. SSI_HOME names another folder"
            ) from error

    def _launch(self, on_demand: bool, ports: tuple[int, int] | None) -> State:
        for port in ports or ():
            try:
                socket.create_server((java.LOOPBACK, port)).close()
            except OSError as error:
                raise ResourceError(f"port {port} is taken; choose another") from error
        jars = Downloads(self.home, self.progress).neo4j(self.version)
        self.password_file.touch(mode=0o600)
        if not self.password_file.read_text():
            write_text(self.password_file, secrets.token_hex(16))
        bolt, http = ports or self._last_ports() or java.free_ports(2)
        java.configure(self.folder, self.version, bolt, http)
        if not (self.folder / "data" / "databases" / "system").exists():
            java.set_initial_password(self.folder, jars, self.auth[1])
        # Saved first, so that a server whose starter is killed can still be found and used.
        state = self._save(State(self.version, bolt, http, on_demand))
        java.launch(self.folder, jars, self.version)
        return state

    def _last_ports(self) -> tuple[int, int] | None:
        """If they are still free: a page that is open then finds the server again."""
        try:
            last = self._state()
            for port in last.bolt_port, last.http_port:
                socket.create_server((java.LOOPBACK, port)).close()
        except (OSError, ValueError, TypeError):
            return None
        return last.bolt_port, last.http_port

    def _wait_for(self, state: State) -> None:
        deadline = time.monotonic() + _START_SECONDS
        log = self.folder / "server.log"
        while self.process() and time.monotonic() < deadline:
            # The web port opens last, once the database is ready.
            with suppress(OSError), socket.create_connection((java.LOOPBACK, state.http_port), 1):
                return
            time.sleep(0.2)
        errors = [line for line in log.read_text(errors="replace").splitlines() if "ERROR" in line]
        said = errors[0].partition("ERROR")[2].strip() if errors else "it stopped"
        raise ResourceError(f"Neo4j did not start: {said} (see {log})")

    def _state(self) -> State:
        return State(**json.loads(self._state_file.read_text()))

    def _save(self, state: State) -> State:
        write_text(self._state_file, json.dumps(asdict(state)))
        return state


def _is_held(lock: FileLock) -> bool:
    try:
        with lock.acquire(blocking=False):
            return False
    except Timeout:
        return True
