"""Sentences that people have corrected, with their words found again."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from ssi.language.sentences import Sentence, Token
from ssi.support.errors import InputError
from ssi.work.cells import edits_in
from ssi.work.events import CORRECTED, Event, merge

TEXT_CELL = "text"
_PIECE = re.compile(r"\w+|\S")
_A_SLIP = 0.6
"""How alike a word's spellings must be, for one to be the other with a slip mended."""


class Correction(NamedTuple):
    text: str
    origin: str


Corrections = Mapping[str, Correction]
"""By the text that each corrects."""


def add_correction(found: dict[str, Correction], old: str, new: Correction) -> None:
    if (first := found.setdefault(old, new)).text.split() != new.text.split():
        raise InputError(
            f"{new.origin}: this sentence is corrected in another way at {first.origin}; "
            "make the two the same, or restore one"
        )


def is_correction(event: Event) -> bool:
    """Whether it corrects a sentence, or takes back a sheet's correction of one."""
    return event.status == CORRECTED or event.cell.endswith(TEXT_CELL)


def text_edits(cells: Iterable[Event], known: Iterable[Event], notes: list[str]) -> list[Event]:
    """The corrections in some sheets' cells that are not known yet, and those that are taken back."""
    by_text = defaultdict(list)
    for event in filter(is_correction, known):
        by_text[event.seen and event.seen.text].append(event)
    found = ((cell.seen and cell.seen.text, cell) for cell in cells)
    wanted = [(text, cell) for text, cell in found if cell.value or text in by_text]
    corrected: dict[str, Correction] = {}
    for text, cell in (each for each in wanted if each[1].value):
        add_correction(corrected, str(text), Correction(cell.value, cell.file))
    return [event for _, event in edits_in(wanted, by_text.__getitem__, notes)]


def in_force(
    typed: Corrections, events: Iterable[Event]
) -> tuple[dict[str, Correction], dict[str, str]]:
    """The rows of `corrections.csv`, with the events that correct sentences applied in their turn.

    It also gives what to say of each sentence that was corrected in two ways, neither with the other
    in view. The later is used until someone corrects it again.
    """
    history = merge(filter(is_correction, events))
    built_on = {key for event in history for key in event.replaces}
    withdrawn = {key for event in history for key in event.follows} - built_on
    found, rivals = dict(typed), {}
    for event in sorted(history, key=lambda event: len(event.replaces)):
        if event.status != CORRECTED or event.key in withdrawn or not event.seen:
            continue
        before, after = (" ".join(text.split()) for text in (event.seen.text, event.value))
        if (current := final_text(before, found)) == after:
            continue
        if current != before and event.key not in built_on:
            rivals[event.seen.item] = f'"{current}" and "{after}"'
        if final_text(after, found) == current:  # it goes back to an earlier text
            del found[after]
        found[current] = Correction(event.value, event.file or f"{event.who}'s correction")
    return found, rivals


def final_text(text: str, corrections: Corrections) -> str:
    """What a text is once all its corrections are made, with single spaces."""
    passed = set()
    while (text := " ".join(text.split())) in corrections and text not in passed:
        passed.add(text)
        text = corrections[text].text
    return text


def corrected(sentence: Sentence, corrections: Corrections) -> Sentence:
    """A corrected text may have been corrected again."""
    used: set[Correction] = set()
    while (correction := _of(sentence.text, corrections)) and correction not in used:
        used.add(correction)
        moved = [
            (token, _moved(token, sentence.text, correction.text)) for token in sentence.tokens
        ]
        if lost := [token for token, now in moved if token.item and not now]:
            raise InputError(
                f"{correction.origin}: the text was changed, and it is not clear which "
                f"'{sentence.word(lost[0])}' is meant; keep that word in it, or restore the text"
            )
        tokens = [now for _, now in moved if now]
        sentence = replace(sentence, text=correction.text, tokens=tokens, conllu="")
    return sentence


def _of(text: str, corrections: Corrections) -> Correction | None:
    if not corrections:
        return None
    return corrections.get(text) or corrections.get(" ".join(text.split()))


def _moved(token: Token, old: str, new: str) -> Token | None:
    if token.start == token.end:  # it has no offsets yet
        return token
    before, after = (list(_PIECE.finditer(text)) for text in (old, new))
    a, b = ([piece[0].casefold() for piece in pieces] for pieces in (before, after))
    places: dict[int, int] = {}
    for _, i, end, j, last in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        if end - i == last - j:
            places |= zip(range(i, end), range(j, last), strict=True)
    own = [
        k for k, each in enumerate(before) if each.start() < token.end and token.start < each.end()
    ]
    if own and all(k in places and _is_spelling(a[k], b[places[k]]) for k in own):
        first, final = own[0], own[-1]
        # Where words are not spaced, an item may be a part of a piece.
        start = after[places[first]].start() + token.start - before[first].start()
        end = after[places[final]].end() - (before[final].end() - token.end)
        is_whole = (token.start, token.end) == (before[first].start(), before[final].end())
        if is_whole or new[start:end] == old[token.start : token.end]:
            return replace(token, start=start, end=end)
    word = re.escape(old[token.start : token.end])
    olds, news = (list(re.finditer(word, text, re.IGNORECASE)) for text in (old, new))
    is_single = len(olds) == len(news) == 1  # so it is the same word, wherever it has gone
    return replace(token, start=news[0].start(), end=news[0].end()) if is_single else None


def _is_spelling(old: str, new: str) -> bool:
    return SequenceMatcher(None, old, new).ratio() >= _A_SLIP
