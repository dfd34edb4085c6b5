"""What the record of a task tells, in a workbook or in Label Studio: its batch, and whose it is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ssi.corpus.documents import Answer
from ssi.corpus.stored import Dealt, Put
from ssi.formats.answer_files import MARK
from ssi.formats.own_sheets import from_pieces
from ssi.formats.read.builder import Builder
from ssi.formats.read.results import as_ssi_writes, edition_in
from ssi.targets.signature import Attachments, Signature

Written = Mapping[str, Any]


@contextmanager
def in_batch(written: Written, builder: Builder) -> Iterator[None]:
    """Within it, the builder is in the task's own batch, unless a project's folder has said another."""
    outer, builder.batch = builder.batch, builder.batch or str(written["batch"])
    yield
    builder.batch = outer


def in_its_turn(written: Written, origin: str, add: Callable[[], None], builder: Builder) -> None:
    """An earlier batch's item waits until that has been read, whatever the batches are called now."""

    def step() -> None:
        with as_ssi_writes(origin), in_batch(written, builder):
            add()

    if written.get("again"):
        builder.later(origin, step)
    else:
        step()


def add_task_answer(written: Written, who: str, answer: Answer, builder: Builder) -> None:
    """The answer may be empty. To an item that is planted on one who had it before, the first stands."""
    item, answer = builder.item_id(written["item"]), replace(answer, edition=edition_in(written))
    stored, own = builder.stored(item), (builder.batch, str(written["annotator"]))
    dealt = stored.dealt = stored.dealt or {}
    again = bool(written.get("again"))
    is_again = again and builder.has_answer(who, item)
    for name in written.get("with", ()):  # whose files may not have come back
        dealt.setdefault((builder.batch, name), Dealt(order=written["order"]))
    if answer.names or not dealt.get(own, Dealt()).answered:
        put = Put(answer.names, answer.edition, answer.rationale, (answer.lemma, answer.tag))
        task = bool(answer.names), str(written.get("from", "")), written["order"], again
        dealt[own] = Dealt(*task, put, is_live=MARK in written)
    if is_again and answer.names:
        stored.again = (stored.again or {}) | {who: (answer.names, answer.edition)}
    else:
        builder.add_answer(who, item, answer)


def add_senses(records: Sequence[Written], builder: Builder) -> None:
    """The lexicon and inventory that a file of tasks was dealt under, for a run that names none."""
    run, attached = (
        builder.corpus.stored,
        Attachments.from_json(from_pieces(records).get("attached", {})),
    )
    run.editions |= attached.senses.editions
    if run.signature and run.signature.method:
        return
    if attached.inventory:
        lexicon, inventory = str(records[0].get("beneath", "")), attached.senses.current
        run.signature = Signature(lexicon=lexicon, inventory=inventory, attached=attached)
    elif records and not run.signature and (lexicon := str(records[0].get("lexicon", ""))):
        run.signature = Signature(lexicon=lexicon)
