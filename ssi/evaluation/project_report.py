"""A project's figures on one page that needs no gold, and no other file."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ssi.corpus.decisions import Decision, Status
from ssi.corpus.item import Item
from ssi.corpus.result import Result
from ssi.corpus.sample import answers_by_chance, sample_notice
from ssi.evaluation.agreement import confusions
from ssi.evaluation.intervals import Estimate, accuracy_of, agreement_intervals, wilson
from ssi.evaluation.plots import bar_plot, interval_plot
from ssi.evaluation.report import page
from ssi.evaluation.spot_check import spot_check
from ssi.evaluation.tables import Table, figure
from ssi.formats.write.provenance import MEANINGS
from ssi.lexicon.senses import NO_SENSE
from ssi.support.wording import counted, natural
from ssi.targets.judgements import is_model, shown
from ssi.work.events import standing_notes

_MOST_ROWS, _MOST_PLOTTED, _MOST_CONFUSIONS, _MOST_ITEMS = 100, 25, 15, 5_000


class Section(NamedTuple):
    table: Table
    plot: str = ""
    folded: bool = False


def project_report(result: Result, title: str) -> str:
    items = list(result.panel.items())
    batched = len({item.batch for item in items}) > 1
    overall = agreement_intervals(items)
    sections = [
        _settling(result),
        *_agreement("all items", items, lambda _: "all", lambda _: overall),
        *_agreement("by batch", items, lambda item: item.batch or "not known" if batched else ""),
        *_agreement("by word", items, lambda item: f"{item.lemma}#{item.pos}"),
        *_annotators(result),
    ]
    confused = [
        (senses, len(found), [(item.id, _marked(item)) for item, _ in found.most_common(3)])
        for senses, found in sorted(confusions(items).items(), key=lambda pair: -len(pair[1]))
    ]
    return page(
        "project.html",
        title=title,
        method=_method(result, *overall),
        bound=spot_check(result),
        sections=sections,
        confused=confused[:_MOST_CONFUSIONS],
        items=_each_item(result),
        signatures=[(json.loads(each.text), count) for each, count in result.signatures()],
    )


def _settling(result: Result) -> Section:
    counts = Counter(decision.status for decision in result)
    rows = [
        [status, f"{counts[status]:,}", figure(100 * counts[status] / len(result)), meaning]
        for status, meaning in MEANINGS.items()
        if counts[status]
    ]
    plot = bar_plot({str(status): counts[status] for status in MEANINGS if counts[status]}, "Items")
    return Section(Table("How the items were settled", ["", "Items", "%", "Meaning"], rows), plot)


def _agreement(
    by: str,
    items: list[Item],
    group_of: Callable[[Item], str],
    measure: Callable[[list[Item]], tuple[Estimate, Estimate]] = agreement_intervals,
) -> Iterator[Section]:
    groups = defaultdict(list)
    for item in items:
        if answers_by_chance(item) > 1 and (name := group_of(item)):
            groups[name].append(item)
    disputes = {name: sum(item.disputed for item in group) for name, group in groups.items()}
    names = sorted(groups, key=natural)
    if by == "by word":
        names.sort(key=lambda name: -disputes[name])
    found = {name: measure(groups[name]) for name in names[:_MOST_ROWS]}
    rows = [
        [name, f"{len(groups[name]):,}", f"{disputes[name]:,}", _cell(pairwise), _cell(alpha, 2)]
        for name, (pairwise, alpha) in found.items()
    ]
    note = "With 95% intervals: Wilson's for pairwise agreement, and a bootstrap over items for α."
    note += " α is undefined (–) where only one sense is used, and has no interval under ten items."
    if any(item.extra for item in items):
        note += " Only the sample of items that got two answers by chance is counted."
    if len(groups) > len(found):
        note += f" These are the {len(found)} of {len(groups):,} with the most disputes."
    headings = ["", "Items", "Disputes", "Pairwise %", "Krippendorff's α"]
    plotted = {name: found[name][0] for name in names[:_MOST_PLOTTED]}
    if rows:
        plot = interval_plot(plotted, "Pairwise agreement (%)") if len(rows) > 1 else ""
        yield Section(Table(f"Agreement, {by}", headings, rows, note), plot, len(rows) > 12)


def _annotators(result: Result) -> Iterator[Section]:
    ratings = result.measures.ratings if result.measures else {}
    answered: dict[str, list[Decision]] = defaultdict(list)
    for decision in result:
        for name in decision.item.answers:
            answered[name].append(decision)

    def upheld(name: str, decisions: list[Decision]) -> Estimate:
        right = sum(
            not d.item.answers[name].keys().isdisjoint(d.senses or [NO_SENSE]) for d in decisions
        )
        return wilson(right / len(decisions), len(decisions)) if decisions else Estimate(None)

    rated = {name: accuracy_of(rating) for name, rating in ratings.items()}
    names = sorted(answered, key=lambda name: (-len(answered[name]), name))
    rows = [
        [
            shown(name),
            f"{len(answered[name]):,}",
            _cell(rated.get(name, Estimate(None))),
            _cell(upheld(name, [d for d in answered[name] if d.status is Status.REVIEWED])),
            ratings[name].careless if name in ratings else "",
        ]
        for name in names
    ]
    note = (
        "A rating is SSI's estimate of the share of an annotator's answers that are right, made by "
    )
    note += (
        "the method 'combined'. Reviewed items include those of known answer, and are otherwise "
    )
    note += "mostly the hard ones."
    headings = ["", "Answers", "Rating %", "Upheld on reviewed items %", "Remark"]
    plotted = {shown(name): rated[name] for name in names[:_MOST_PLOTTED] if name in rated}
    if rows:
        plot = interval_plot(plotted, "Estimated accuracy (%)") if plotted else ""
        yield Section(Table("Annotators", headings, rows, note), plot, len(rows) > 12)


def _each_item(result: Result) -> Table:
    listed = [d for d in result if d.item.history or d.status not in (Status.AGREED, Status.SINGLE)]
    rows = [
        [
            d.item.id,
            d.item.word,
            d.status,
            " ".join(sense.name for sense in d.senses) or d.reason or "no sense fits",
            figure(d.confidence, 2),
            ", ".join(event.who for event in d.item.deciders),
            "; ".join(f"{note.who}: {note.note}" for note in standing_notes(d.item.history)),
        ]
        for d in listed[:_MOST_ITEMS]
    ]
    note = "Every other item has the sense that all who answered it gave."
    if len(listed) > len(rows):
        note = (
            f"The first {len(rows):,} of {len(listed):,}. A CSV or JSON Lines result has them all."
        )
    headings = ["Item", "Word", "Status", "Sense", "Confidence", "Decided by", "Notes"]
    return Table("Each disputed or reviewed item", headings, rows, note)


def _method(result: Result, pairwise: Estimate, alpha: Estimate) -> str:
    panel, counts = result.panel, Counter(decision.status for decision in result)
    answers = sum(len(decision.item.answers) for decision in result)
    said = [
        f"{counted(len(result), 'item')} received {counted(answers, 'answer')} from "
        f"{counted(len(panel.annotators), 'annotator')}, with senses from "
        f"{panel.inventory.edition.name}."
    ]
    if pairwise.value is not None:
        chance = "" if alpha.value is None else f", and Krippendorff's α {_cell(alpha, 2)}"
        said.append(
            f"Pairwise agreement in percent was {_cell(pairwise)}{chance}, with 95% intervals."
        )
    said += filter(None, [sample_notice(list(panel.items()))])
    if models := [name for name in result.panel.annotators if is_model(name)]:
        said.append(f"The answers of {', '.join(models)} are model-labelled.")
    runs = Counter(
        (run.version, run.method)
        for d in result
        if d.item.disputed and (run := d.signature or result.made_by)
    ) or {(result.made_by.version, result.made_by.method): 0}
    said += [
        f"{'The ' * (len(runs) == 1)}{counted(count, 'dispute')} went to SSI {version}, "
        f"{'which follows Navigli (2008), ' * (not place)}under its method '{method}'."
        for place, ((version, method), count) in enumerate(runs.items())
    ]
    # Agreement is of the answers: an item that was checked since is still one that they agreed on.
    shared = Counter(len(d.item.answers) > 1 for d in result if d.item.shared)
    answered = [f"the annotators agreed on {shared[True]:,}"] * bool(shared[True])
    answered += [f"a single annotator answered {shared[False]:,}"] * bool(shared[False])
    by = {
        Status.REVIEWED: "a reviewer decided {:,}",
        Status.ACCEPTED: "SSI's choice was accepted in bulk for {:,}",
        Status.ADJUDICATED: "SSI settled {:,} with no review",
        Status.AUDITED: "an audit left the corpus's own tag on {:,}",
        Status.UNDECIDED: "no sense was chosen for {:,}",
    }
    settled = [words.format(counts[status]) for status, words in by.items() if counts[status]]
    if checked := sum(bool(d.item.shared) for d in result if d.status is Status.REVIEWED):
        settled[0] += f", of which {checked:,} had not been in dispute"
    said.append(f"Of all items, {'; '.join([*answered, *settled])}.")
    return " ".join(said)


def _cell(estimate: Estimate, digits: int = 1) -> str:
    value, low, high = (figure(number, digits) for number in estimate)
    return value if estimate.low is None else f"{value} ({low} to {high})"


def _marked(item: Item) -> tuple[str, str, str]:
    before, after = item.sentence.text[: item.token.start], item.sentence.text[item.token.end :]
    before = f"… {before[-120:].partition(' ')[2]}" if len(before) > 120 else before
    return before, item.word, f"{after[:120].rpartition(' ')[0]} …" if len(after) > 120 else after
