from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import click

from ssi.project.status import Status
from ssi.support.wording import counted, some
from ssi.targets.judgements import shown
from ssi_cli import options
from ssi_cli.session import open_project
from ssi_cli.terminal import plain, show_json, show_table

_OPEN = {
    "to_settle": "Not yet settled",
    "disputes": "Disputes to review",
    "noted": "With a note for a reviewer",
    "skipped": "Skipped by their annotators",
    "second_opinions": "Waiting for a second reviewer",
    "to_deal": "Not yet dealt",
}
_LISTED = 10


@click.command()
@options.as_json
def status(as_json: bool) -> None:
    """Say where a project stands, and which command comes next.

    \b
    Example:
      ssi status --json
    """
    with open_project() as project:
        found = project.status()
    if as_json:
        show_json(found)
        return
    rows = [
        [name, shown(annotator), f"{own['answered']:,}", *_tasks(own)]
        for name, annotators in _folded(found["batches"]).items()
        for annotator, own in annotators.items()
    ]
    if rows:
        show_table(["Batch", "Annotator", "Answered", "Dealt", "Outstanding"], rows)
        click.echo()
    for line in _lines(found):
        click.echo(plain(line))


def _folded(batches: list[dict[str, Any]]) -> dict[str, dict[str, Counter[str]]]:
    """Where there are many batches, those that wait for no one are shown as one."""
    done = [b for b in batches if not any(own["outstanding"] for own in b["annotators"].values())]
    folded: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for batch in batches:
        is_folded = len(done) > _LISTED and batch in done
        name = f"({len(done):,} finished)" if is_folded else batch["name"] or "(no batch)"
        for annotator, own in batch["annotators"].items():
            folded[name][annotator].update({kind: count or 0 for kind, count in own.items()})
    return folded


def _tasks(own: dict[str, int]) -> list[str]:
    return [f"{own['dealt']:,}", f"{own['outstanding']:,}"] if own["dealt"] else ["", ""]


def _lines(found: Status) -> Iterator[str]:
    if not found["items"]:
        yield "The project has no items yet."
    else:
        kinds = {
            "agreed": "agreed",
            "disputed": "disputed",
            "single": "with one answer",
            "unanswered": "unanswered",
        }
        counts = ", ".join(
            f"{found[kind]:,} {words}" for kind, words in kinds.items() if found[kind]
        )
        yield f"{counted(found['items'], 'item')}: {counts}."
        yield f"Reviewed: {found['reviewed']:,}. Accepted in bulk: {found['accepted']:,}."
    pairwise, alpha = (found["agreement"][name] for name in ("pairwise", "alpha"))
    if pairwise["value"] is not None:
        line = "Agreement: {value:.1f}% of pairs ({low:.1f} to {high:.1f})".format(**pairwise)
        yield line + (
            "." if alpha["value"] is None else f", and Krippendorff's α {alpha['value']:.2f}."
        )
    yield from filter(None, [found["agreement"]["sample"]])
    for part in filter(None, [found["budget"], found["forecast"]]):
        yield from part["text"].splitlines()
    if found["items"]:
        yield found["bound"]["text"] if found["bound"] else "No spot check has been made."
    if corrections := found["corrections"]:
        yield f"Corrected: {counted(len(corrections), 'sentence')}."
    for each in found["sense_changes"][-_LISTED:]:
        ids = each["items"]
        yield f"Changed: {each['change']}, in {counted(len(ids), 'item')} ({some(ids)})."
    if (more := len(found["sense_changes"]) - _LISTED) > 0:
        yield f"`ssi status --json` lists {counted(more, 'more change')}."
    for kind, title in _OPEN.items():
        if ids := found["open"][kind]:
            yield f"{title}: {len(ids):,} ({some(ids)})."
    if reopened := found["open"]["reopened"]:
        yield f"Open again: {len(reopened):,}."
        yield from [f"  {item}: {why}" for item, why in reopened.items()][:_LISTED]
    yield from list(found["overruled"].values())[:_LISTED]
    yield from (warning for warning in found["warnings"] if warning not in found["why"])
    yield f"\n{found['why']}\nNext: {found['next']}"
