"""A batch of further answers to items that are there already: `--more` and `--items`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.engine.asking import Want, Wanted, careful_among, who_has_had
from ssi.engine.dealing import Deal, check_annotators, hand_over, write_tasks
from ssi.engine.edited import check_unedited
from ssi.engine.forecast import about, for_a_reviewer, roughness
from ssi.engine.model_annotators import models_among
from ssi.formats.read.sheets import named_rows
from ssi.formats.write.tasks import Batch, is_list, write_list
from ssi.formats.write.writing import TABLES
from ssi.methods.combined.prospects import Prospects
from ssi.support.decoding import read_text
from ssi.support.errors import InputError
from ssi.support.progress import Progress
from ssi.support.wording import counted, some
from ssi.targets.judgements import shown
from ssi.work.tasks import MORE, NAMED


def further_tasks(
    panel: Panel,
    prospects: Prospects,
    asked: Deal,
    output: Path | None,
    progress: Progress,
    guidelines: str = "",
    request: str = "",
) -> Batch:
    """Into a folder of tasks, or a CSV file that only lists them. An empty batch writes no folder."""
    if asked.items:
        wants = _named(asked.items, panel, prospects)
    else:
        wants = Wanted.of(panel, prospects).undealt(panel)
    most, names = asked.more or len(wants), careful_among(asked.annotators, prospects)
    check_annotators(names, None)
    if output and not is_list(output):
        models_among(names, None)  # so that a missing setting is an error before anything is dealt
    if careless := [shown(name) for name in asked.annotators if name not in names]:
        progress.note(f"Nothing goes to those who look careless: {some(careless)}.")
    items = [want.item for want in wants]
    hands = hand_over(items, who_has_had(panel), names, most, asked.seed)
    given = Counter(item for hand in hands.values() for item in hand)
    given = given if names else Counter(list(dict.fromkeys(items))[:most])
    taken = _first_of_each(wants, given)
    places = {item: place for place, item in enumerate(panel.items())}  # the order shows no doubt
    batch = Batch(
        output or Path(),
        panel.inventory,
        items=list(dict.fromkeys(want.item for want in taken)),
        hands={name: sorted(hand, key=places.__getitem__) for name, hand in hands.items()},
        order=places,
        again=given,
        purposes=dict.fromkeys(given, NAMED if asked.items else MORE),
        guidelines=guidelines,
        request=request,
    )
    if output and is_list(output):
        check_unedited(output)
        if aside := write_list(batch):
            progress.note(aside.notice(output))
    elif output and taken:
        write_tasks(batch, asked.format)
    progress.note(_said(taken, most, set(items) - set(given), panel, prospects))
    return batch


def _named(named: str | Path | Sequence[str], panel: Panel, prospects: Prospects) -> list[Want]:
    """Ids; or a table with a column `item`; or another file, with an id at the start of each line."""
    if not isinstance(named, str | Path):
        ids = list(named)
    elif Path(named).suffix.lower() in TABLES:
        ids = [row["item"] for row, _ in named_rows(Path(named), None, {"item": "item"}, 1, 0)]
    else:
        lines = filter(None, map(str.strip, read_text(Path(named)).splitlines()))
        ids = [line if line in panel.by_id else line.split()[0] for line in lines]
    if strangers := [id_ for id_ in ids if id_ and id_ not in panel.by_id]:
        raise InputError(f"--items: there is no item with the id {some(strangers)}")
    if not (items := [panel.by_id[id_] for id_ in dict.fromkeys(ids) if id_]):
        raise InputError(f"{named} names no item")
    wants = (Want(i, len(i.answers), max(prospects.worths.get(i, [0]))) for i in items)
    return sorted(wants, key=lambda want: -want.worth)


def _first_of_each(wants: Sequence[Want], counts: Counter[Item]) -> list[Want]:
    left, taken = counts.copy(), []
    for want in wants:
        if left[want.item] > 0:
            left[want.item] -= 1
            taken.append(want)
    return taken


def _said(taken: list[Want], most: int, left: set[Item], panel: Panel, prospects: Prospects) -> str:
    """`left` has the items that an answer would help, and that get none."""
    said = [f"Asked for {counted(len(taken), 'answer')}."]
    if first := sum(not want.after for want in taken):
        said.append(f"This batch gives {counted(first, 'item')} a first answer.")
    if drawn := sum(want.is_for_the_sample for want in taken):
        said.append(f"To measure agreement, {counted(drawn, 'answer')} went to random items.")
    if any(want.item.answers for want in taken):
        mended = about(sum(want.worth for want in taken))
        said += [f"This batch should mend {mended} errors.", roughness(panel, prospects)]
    if len(taken) < most:
        if left:
            said.append(
                f"These annotators have all had {counted(len(left), 'other item')} already, so "
                "name someone new for those."
            )
        else:
            said.append("No other answer is worth asking for.")
        if hard := [item.id for item in for_a_reviewer(panel, prospects)]:
            said.append(
                f"More answers will not help {counted(len(hard), 'doubtful item')}, so they need a "
                f"reviewer: {some(hard)}."
            )
    return " ".join(filter(None, said))
