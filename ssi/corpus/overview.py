"""What was understood of some files: `ssi check` shows all of it, and every run the short form."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import Any

from ssi.corpus.checks import summarised
from ssi.corpus.documents import Corpus
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.lexicon.base import NONE, WORDNET
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import NO_SENSE
from ssi.support.wording import counted, some
from ssi.targets.judgements import shown
from ssi.targets.signature import Signature


def overview(corpus: Corpus, panel: Panel) -> dict[str, Any]:
    items = list(panel.items())
    answers = _answers(items)
    none_fits = Counter(who for item in items for who in item.backers(NO_SENSE))
    pairs = Counter[tuple[str, str]]()
    for team, times in Counter(tuple(sorted(item.answers)) for item in items).items():
        pairs.update(dict.fromkeys(combinations(team, 2), times))
    shared = [item for item in items if len(item.answers) > 1]
    summaries = set(summarised(panel.remarks))
    return {
        "warning": no_overlap(panel),
        "files": [{"file": file, "format": name} for file, name in corpus.files.items()],
        "lexicon": panel.inventory.edition.id or WORDNET,
        "documents": len({context.sentence.document for context in panel.contexts}),
        "sentences": len(panel.contexts),
        "items": len(items),
        "annotators": {
            name: {"answers": answers[name], "no_sense_fits": none_fits[name]}
            for name in panel.annotators
        },
        "overlap": {
            "agreed": sum(not item.disputed for item in shared),
            "disputed": sum(item.disputed for item in shared),
            "single": sum(len(item.answers) == 1 for item in items),
            "unanswered": sum(not item.answers for item in items),
            "pairs": [{"annotators": list(pair), "items": n} for pair, n in sorted(pairs.items())],
        },
        "dropped": _remarks(panel, dropped=True),
        "odd": _remarks(panel, dropped=False),
        "notes": [note for note in panel.notes if note not in summaries],
    }


def short_overview(corpus: Corpus, panel: Panel) -> list[str]:
    items = list(panel.items())
    documents = len({context.sentence.document for context in panel.contexts})
    formats = f" ({', '.join(dict.fromkeys(corpus.files.values()))})" if corpus.files else ""
    line = f"Read {counted(len(items), 'item')} in {counted(documents, 'document')}{formats}."
    if answers := _answers(items):
        people = some([f"{shown(name)} ({answers[name]:,})" for name in panel.annotators], 20)
        shared = sum(len(item.answers) > 1 for item in items)
        line += f" Annotators: {people}. Answered by two or more: {shared:,}."
    return [*filter(None, [no_overlap(panel)]), line, *_of_senses(panel), *panel.notes]


def _of_senses(panel: Panel) -> Iterator[str]:
    edition = panel.inventory.edition
    if edition.id not in ("", NONE):
        yield lexicon_notice(panel.inventory)
    if edition.clusters:
        fine = sum(item.only_finely_disputed for item in panel.items())
        disputes = counted(fine + sum(item.disputed for item in panel.items()), "dispute")
        yield f"Of {disputes}, {fine:,} counted as agreed, being only fine-grained."


def lexicon_notice(inventory: Inventory) -> str:
    edition = inventory.edition
    notice = (
        f"Lexicon: {edition.id} ({edition.label}){', with WordNet’s relations' * edition.borrows}."
    )
    if inventory.language.code != "en":
        notice += (
            " Unless it has counts of its own, a sense is as common as its concept is in SemCor."
        )
    return notice


def tools_notice(panel: Panel, signature: Signature) -> str:
    """What a run reads its text with."""
    tokens = (token for context in panel.contexts for token in context.sentence.tokens)
    if "untagged-words" in signature.settings.without and not signature.settings.all_senses:
        words = "no tagger, as the other words are not used"
    elif tagger := panel.inventory.language.tagger:
        words = f"the tagger {tagger}"
    elif any(token.lemma and not token.item for token in tokens):
        words = "the files' own lemmas"
    else:
        words = "no tagger, so that each word has its commonest reading (see --tagger)"
    model = f"the sentence model {signature.model.rpartition(':')[0]}" if signature.model else ""
    return f"The text is read with {words}, and {model or 'no sentence model'}."


def no_overlap(panel: Panel) -> str | None:
    """Why several annotators have no item in common, if they have none."""
    answered = [item for item in panel.items() if item.answers]
    if any(len(item.answers) > 1 for item in answered):
        return None
    if len(first := {name: item for item in reversed(answered) for name in item.answers}) < 2:
        return None
    (a, one), (b, other), *_ = sorted(first.items(), key=lambda pair: pair[0])
    texts = {(" ".join(i.sentence.text.casefold().split()), *i.answers) for i in answered}
    if not (one.sentence.text and other.sentence.text):
        cause = f"their ids differ: {a} has {one.id}, and {b} has {other.id}"
    elif len({text for text, _ in texts}) < len(texts):
        cause = (
            f"the same texts have other ids or spans for each: {a} has '{one.word}' as {one.id}, "
            f"and {b} has '{other.word}' as {other.id}"
        )
    else:
        cause = "they were given different texts, or the files are parts of one person's work"
    return f"No item has two answers, so there is nothing to compare. Most likely {cause}."


def _answers(items: Iterable[Item]) -> Counter[str]:
    return Counter(chain.from_iterable(item.answers for item in items))


def _remarks(panel: Panel, dropped: bool) -> list[dict[str, str]]:
    own = (remark for remark in panel.remarks if remark.dropped == dropped)
    return [{"where": remark.origin, "why": remark.why, "what": remark.what} for remark in own]
