"""Who is invited to a project's pages. Only a hash of each secret is kept, and git ignores it."""

import hashlib
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from ssi.corpus.result import Result
from ssi.engine.dealing import check_annotators
from ssi.engine.final import check_final
from ssi.project.folder import Folder
from ssi.review.second_opinions import SecondOpinions
from ssi.support.decoding import read_text
from ssi.support.errors import InputError
from ssi.support.files import write_text
from ssi.targets.judgements import is_model

FORMAT = 1
ANNOTATOR, REVIEWER, LEAD = ROLES = ("annotator", "reviewer", "lead")
PATH = "team"


class Person(NamedTuple):
    name: str
    role: str


@dataclass
class People:
    invited: dict[str, Person] = field(default_factory=dict)
    """By the SHA-256 of their secret."""
    port: int = 0
    """Where `ssi serve` listens, so that links outlast it."""
    url: str = ""
    """That of a proxy in front of it."""
    twice: int = 0
    """The percentage of disputes that two reviewers each decide."""

    @classmethod
    def of(cls, folder: Folder) -> "People":
        if not folder.people.is_file():
            return cls()
        try:
            stored = json.loads(read_text(folder.people))
            if stored.pop("format") > FORMAT:
                raise InputError(f"{folder.people}: a newer SSI wrote it; upgrade")
            return cls(
                **stored | {"invited": {k: Person(*v) for k, v in stored["invited"].items()}}
            )
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{folder.people}: not as SSI wrote it; delete it, and invite everyone again"
            ) from error

    @classmethod
    @contextmanager
    def changing(cls, folder: Folder) -> Iterator["People"]:
        with folder.locked():
            yield (people := cls.of(folder))
            write_text(folder.people, json.dumps({"format": FORMAT, **asdict(people)}, indent=1))

    @property
    def address(self) -> str:
        return f"{self.url or f'http://127.0.0.1:{self.port}'}/{PATH}/"

    @property
    def second_opinions(self) -> SecondOpinions:
        leads = {person.name for person in self.invited.values() if person.role == LEAD}
        return SecondOpinions(self.twice, leads)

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
        self.invited[_hash(secret)] = person
        return f"{self.address}#key={secret}"

    def revoke(self, name: str, role: str | None = None) -> int:
        """End a person's links, and say how many there were."""
        own = [
            key
            for key, person in self.invited.items()
            if person.name.casefold() == name.casefold() and role in (None, person.role)
        ]
        for key in own:
            del self.invited[key]
        return len(own)

    def holder_of(self, secret: str) -> Person | None:
        return self.invited.get(_hash(secret))


def check_final_in(project: Folder | None, result: Result) -> None:
    """As `check_final`; and in a project, no second opinion may be outstanding."""
    check_final(result)
    if project:
        People.of(project).second_opinions.check_none_is_due(result.panel.items())


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
