"""People's decisions, put into a panel and held to account in a result."""

from collections import Counter
from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path

from ssi.adjudication import Result
from ssi.context import own_synsets
from ssi.corpus import Answer, Review
from ssi.decisions import Status
from ssi.errors import InputError
from ssi.evaluation.trials import look_up_gold
from ssi.formats.reading import labels_of, read
from ssi.item import Item
from ssi.lookup import named_senses, set_review
from ssi.methods.base import Lessons
from ssi.panel import Panel
from ssi.progress import Progress
from ssi.reviews import ReviewLog, is_review_file
from ssi.subjects import Subject, match
from ssi.text import counted, some


def stored_reviews(path: Path, panel: Panel, progress: Progress) -> dict[Item, Review]:
    """From a review's file; or from an earlier result; or, from keys, all as `reviewed`."""
    items = list(panel.items())
    if is_review_file(path):
        log = ReviewLog(path)
        found = {subject: log.latest(subject) for subject in log.revisions}
    elif (earlier := read(path)).decided:
        before = Panel.of(earlier, panel.inventory).items()
        found = {Subject.of(item): item.review for item in before}
    else:
        return _from_keys(labels_of(earlier, path), path, panel, progress)
    decided = {subject: review for subject, review in found.items() if review and review.status}
    matched = match(list(found), items)
    report_unmatched(path, decided.keys() - set(matched.values()), progress)
    return {item: decided[subject] for item, subject in matched.items() if subject in decided}


def _from_keys(
    labels: dict[str, Answer], path: Path, panel: Panel, progress: Progress
) -> dict[Item, Review]:
    """Keys join by id alone, so another word's sense is taken as a sign that the ids have moved."""
    keys, reviews = look_up_gold(panel, labels, progress), {}
    saved = datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")
    for item in (item for item in panel.items() if item.id in keys):
        senses = keys[item.id]
        if not own_synsets(item) & {s.synset for s in senses} and senses[0].lemma != item.lemma:
            raise InputError(
                f"{labels[item.id].origin}: {senses[0].key} is no sense of '{item.word}'"
            )
        reviews[item] = Review(
            Status.REVIEWED, tuple(sense.key for sense in senses), path.name, saved
        )
    return reviews


def report_unmatched(path: Path, subjects: Collection[Subject], progress: Progress) -> None:
    if subjects:
        ids = some(sorted(subject.item for subject in subjects))
        progress.note(
            f"{path}: kept, but fitting no word here: {counted(len(subjects), 'decision')} ({ids})"
        )


def apply_reviews(path: Path, panel: Panel, progress: Progress) -> None:
    reviews = stored_reviews(path, panel, progress)
    for item, review in reviews.items():
        set_review(item, review, panel.inventory)
    progress.note(f"{path}: a person has decided {counted(len(reviews), 'item')}.")


def lessons_from(path: Path, panel: Panel, progress: Progress) -> Lessons:
    """Only what a person looked at: choices accepted in bulk would teach the method its own view."""
    lessons = {
        item.id: named_senses(item, review.names, panel.inventory)
        for item, review in stored_reviews(path, panel, progress).items()
        if review.status == Status.REVIEWED
    }
    progress.note(f"Learning from {counted(len(lessons), 'reviewed item')}.")
    return lessons


def check_final(result: Result) -> None:
    """A corpus for publication has no choice of the machine's that a person has not answered for."""
    waiting = Counter(
        d.status
        for d in result
        if d.status is Status.ADJUDICATED or (d.status is Status.UNDECIDED and d.item.disputed)
    )
    if waiting:
        kinds = ", ".join(f"{count:,} {status}" for status, count in sorted(waiting.items()))
        raise InputError(
            f"not final: {counted(waiting.total(), 'dispute')} neither reviewed nor accepted ({kinds})"
        )
