"""A reviewer at work, with no server between."""

from pathlib import Path

import ssi
from ssi.engine.guidance import Guidance
from ssi.review.ledger import Seen
from ssi.review.rights import Person
from ssi.review.scope import Scope
from ssi.review.seats import Seat
from ssi.review.session import open_review
from ssi.work.events import REVIEWER
from ssi.work.logs import LogFile


def seated(engine, table, name, log, decisions=()):
    """`log` is written to, and the `decisions` are in view too."""
    own, files = LogFile.opened(Path(log)), [Path(file) for file in (*decisions, log)]
    panel = engine.panel(ssi.read(table))
    return Seat(open_review(engine, panel, Guidance(files), own, Scope()), Person(name, REVIEWER))


def decide(seat, item, keys):
    seat.decide(item, keys, Seen.of(item, seat.ledger.panel.inventory))


def note(seat, item, text):
    seat.ledger.note(item, seat.person, text, seat.ledger.note_on(item, seat.person))
