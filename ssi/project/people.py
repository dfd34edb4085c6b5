"""Who is invited to a project's pages. Only a hash of each secret is kept, and git ignores it."""

import hashlib
import re
import secrets
from collections.abc import Collection
from pathlib import Path

import msgspec
from msgspec import Struct

from ssi.engine.dealing import check_annotators
from ssi.review.rights import Person
from ssi.support.decoding import read_text
from ssi.support.errors import InputError
from ssi.support.home import login_name
from ssi.targets.judgements import is_model
from ssi.work.events import APPOINTED, LEAD, SHARE_SET, UNDONE, Event, now
from ssi.work.logs import Log

FORMAT = 1
PATH = "team"


class People(Struct):
    format: int = FORMAT
    invited: dict[str, tuple[str, str]] = {}
    """Each one's name and role, by the SHA-256 of their secret."""
    port: int = 0
    """Where `ssi serve` listens, so that links outlast it."""
    url: str = ""
    """That of a proxy in front of it."""
    twice: int = 0
    """The share of second opinions, where version 0.3.0 kept it here. It is now in the log."""

    @classmethod
    def of(cls, file: Path) -> "People":
        try:
            people = msgspec.json.decode(read_text(file), type=cls) if file.is_file() else cls()
        except msgspec.DecodeError as error:
            raise InputError(
                f"{file}: not as SSI wrote it; delete it, and invite everyone again"
            ) from error
        if people.format > FORMAT:
            raise InputError(f"{file}: a newer SSI wrote it; upgrade")
        return people

    @property
    def address(self) -> str:
        return f"{self.url or f'http://127.0.0.1:{self.port}'}/{PATH}/"

    def log_their_roles(self, log: Log, revoked: Collection[str] = ()) -> None:
        """Who leads decides a release, so the log has it too, and it reaches every clone."""
        leads = {name for name, role in self.invited.values() if role == LEAD}
        rules, said = log.rules, Event(APPOINTED, who=login_name(), when=now())
        events = [said.but(value=name) for name in sorted(leads) if rules.role_of(name) != LEAD]
        ended = {name.casefold() for name in revoked} - {name.casefold() for name in leads}
        if keys := tuple(e.key for e in rules.appointments if e.value.casefold() in ended):
            events.append(said.but(status=UNDONE, replaces=keys))
        if self.twice and not rules.shares:
            events.append(said.but(status=SHARE_SET, value=str(self.twice)))
        if events:
            with log.step() as step:
                step += events

    def use_url(self, url: str) -> None:
        """Secrets travel with each request, so only this machine may be reached without TLS."""
        url = url.strip().rstrip("/").removesuffix(f"/{PATH}")
        if url and not re.fullmatch(
            r"(https://[^\s/?#@]+|http://(127\.0\.0\.1|localhost)(:\d+)?)(/[\w./-]*)?", url
        ):
            raise InputError("--url is the proxy's address, such as https://ssi.example.org")
        self.url = url

    def invite(self, person: Person) -> str:
        """Their link. Its secret is after the `#`, which a browser sends to no server or proxy."""
        check_annotators([person.name], None)
        if is_model(person.name):
            raise InputError("a model needs no link; name it in `ssi tasks --annotators`")
        secret = secrets.token_urlsafe(24)
        self.invited[_hash(secret)] = person.name, person.role
        return f"{self.address}#key={secret}"

    def revoke(self, name: str, role: str | None = None) -> int:
        """End a person's links, and say how many there were."""
        own = [
            key
            for key, (holder, own_role) in self.invited.items()
            if holder.casefold() == name.casefold() and role in (None, own_role)
        ]
        for key in own:
            del self.invited[key]
        return len(own)

    def holder_of(self, secret: str) -> Person | None:
        return Person(*found) if (found := self.invited.get(_hash(secret))) else None


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
