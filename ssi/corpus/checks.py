"""Checks on annotations once they are looked up. Each yields notes for the user."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ssi.corpus.documents import Corpus, Remark
from ssi.corpus.item import Item
from ssi.support.errors import InputError
from ssi.support.wording import counted, some


def overlaps(sentences: Iterable[Sequence[Item]], corpus: Corpus) -> Iterator[str]:
    """A word that its annotators have under different ids is a dispute that nobody would see."""
    overlapping = []
    for a, b in (pair for items in sentences for pair in pairwise(items)):
        if (
            b.token.start < a.token.end
            and a.answers
            and b.answers
            and a.answers.keys().isdisjoint(b.answers)
        ):
            if (a.token.start, a.token.end) == (b.token.start, b.token.end):
                raise InputError(
                    f"{corpus.answers[min(b.answers)][b.id].origin}: this '{b.word}' is item {b.id}, "
                    f"and item {a.id} for other annotators. Give a word one id, or if the text "
                    "occurs twice, give each a sentence id"
                )
            overlapping.append(f"'{a.word}' ({a.id}) and '{b.word}' ({b.id})")
    if overlapping:
        yield f"Annotators marked overlapping spans, which are separate items: {some(overlapping, 3)}"


def unexpected_senses(items: Iterable[Item], corpus: Corpus, lexicon: str) -> Iterator[Remark]:
    for item in items:
        if not item.readings and all(s.known and s.lemma == item.lemma for s in item.chosen):
            continue
        for annotator, ballot in item.answers.items():
            lemma, _ = item.readings.get(annotator, (item.lemma, ""))
            for sense in ballot:
                if sense.is_refusal or (sense.known and sense.lemma == lemma):
                    continue
                origin = corpus.answers[annotator][item.id].origin
                if sense.known:
                    why = "with another lemma's key, kept as written"
                    yield Remark(origin, why, f"{sense.key} for '{item.lemma}'")
                else:
                    yield Remark(
                        origin, f"with a sense that {lexicon} lacks, kept as written", sense.key
                    )


def summarised(remarks: Iterable[Remark]) -> Iterator[str]:
    """A line for each kind, with its commonest cases."""
    kinds: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for remark in remarks:
        kinds[remark.why, remark.dropped][remark.what] += 1
    for (why, dropped), found in kinds.items():
        cases = some([what for what, _ in found.most_common()])
        yield f"{'Left out ' * dropped}{counted(found.total(), 'answer')} {why}: {cases}"
