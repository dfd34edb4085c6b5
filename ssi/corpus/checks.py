"""Checks on annotations once they are looked up. Each yields notes for the user."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ssi.corpus.documents import Corpus, Remark
from ssi.corpus.item import Item
from ssi.support.errors import InputError
from ssi.support.wording import counted, some

_FEW = 0.1
"""Of the items."""


def overlaps(sentences: Iterable[Sequence[Item]], corpus: Corpus) -> Iterator[str]:
    """A word that its annotators have under different ids is a dispute that nobody would see."""
    sentences, overlapping, twins = list(sentences), [], []
    for a, b in (pair for items in sentences for pair in pairwise(items)):
        is_apart = a.answers and b.answers and a.answers.keys().isdisjoint(b.answers)
        if is_apart and (a.token.start, a.token.end) == (b.token.start, b.token.end):
            twins.append((a, b))
        elif is_apart and b.token.start < a.token.end:
            overlapping.append(f"'{a.word}' ({a.id}) and '{b.word}' ({b.id})")
    counts = [len(i.answers) for items in sentences for i in items if i.answers] if twins else []
    for a, b in twins:
        # In a crowd, a sentence that occurs twice may well go to different people each time.
        together = len(a.answers) + len(b.answers)
        fewer = sum(count < together for count in counts) - 2 * len(twins)
        is_of_a_panel = 2 * together > len(corpus.answers) and fewer < _FEW * len(counts)
        if is_of_a_panel or 2 * len(twins) >= _FEW * len(counts):
            raise InputError(
                f"{corpus.answers[min(b.answers)][b.id].origin}: this '{b.word}' is item {b.id}, "
                f"and item {a.id} for other annotators. Give a word one id, or if the text "
                "occurs twice, give each a sentence id"
            )
    if twins:
        pairs = some([f"{a.id} and {b.id}" for a, b in twins], 3)
        yield f"These have the same word and text, and are taken to be separate items: {pairs}"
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
