"""One corpus, put together from any number of files in any formats."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from ssi.corpus.documents import Answer, Corpus, Remark
from ssi.corpus.stored import StoredItem
from ssi.formats.read.source import ReadOptions
from ssi.language.sentences import Sentence, Token, packed, same_sentence
from ssi.support.errors import InputError
from ssi.support.wording import counted, some
from ssi.work.corrections import Corrections, corrected
from ssi.work.events import Event
from ssi.work.tasks import Task


class Builder:
    """Files join by item id. The first to give an item says where it stands."""

    def __init__(
        self, options: ReadOptions | None = None, corrections: Corrections | None = None
    ) -> None:
        self.corrections = corrections or {}
        self.task_rows: dict[str, Task] = {}
        """A task of each row that has been read, by the row's name."""
        self.task_cells: list[tuple[Task, Event, str | None]] = []
        """Each task's cell for the answer, and what its cell for a note holds, if it has one."""
        self.options = options or ReadOptions()
        self.has_text = False
        """Whether any file gave a text. It is known by the time of the steps put off by `later`."""
        self.instances: dict[tuple[str, str], str] = {}
        """A lexical sample's item ids, by word and instance id."""
        self._later: list[tuple[object, str, Callable[[], None]]] = []
        self._left_out: dict[str, None] = {}
        self.corpus = Corpus()
        self._sentences: dict[tuple[str, str], Sentence] = {}
        self._items: dict[str, tuple[Sentence, Token, str]] = {}
        self._earlier: dict[str, str] = {}
        """The item ids of earlier files, without what a spreadsheet may change."""
        self._ended = 0
        self._annotators: dict[str, str] = {}
        self._first_spelt: dict[str, str] = {}
        self._differing: dict[str, str] = {}
        self._has_matched = False
        self._stray = ""
        self.batch = ""
        """That of the files now being read. Each batch may use ids that another has used."""
        self._renamed: dict[tuple[str, str, str], str] = {}
        self._sentence_batches: dict[Sentence, str] = {}

    def knows(self, item: str) -> bool:
        return self.item_id(item) in self._items

    def has_answer(self, annotator: str, item: str) -> bool:
        name = self._annotators.get(annotator.casefold(), annotator)
        return self.item_id(item) in self.corpus.answers.get(name, ())

    def item_id(self, item: str) -> str:
        item = self._renamed.get((self.batch, "item", item), item) if self._renamed else item
        return item if item in self._items else self._earlier.get(_folded(item), item)

    def stored(self, item: str) -> StoredItem:
        """What SSI's own files hold of an item, to be added to."""
        items, item = self.corpus.stored.items, self.item_id(item)
        return items.get(item) or items.setdefault(item, StoredItem())

    def add_sentence(self, sentence: Sentence, origin: str) -> None:
        """Add a sentence, or more items to one. With no id, it is known by its text."""
        sentence = corrected(sentence, self.corrections)
        if self.batch:
            self._keep_apart(sentence)
        fresh = [t for t in sentence.tokens if t.item and self._is_fresh(sentence, t, origin)]
        if not fresh and any(token.item for token in sentence.tokens):
            return
        identity = (sentence.document, sentence.id or sentence.text or fresh[0].item)
        if not (known := self._sentences.get(identity)):
            known = self._sentences[identity] = sentence
            sentence.id = sentence.id or f"s{len(self._sentences)}"
            sentence.document = sentence.document or sentence.id
            sentence.tokens = [t for t in sentence.tokens if not t.item or t in fresh]
            self.corpus.sentences.append(sentence)
            self._sentence_batches[sentence] = self.batch
        elif known.text == sentence.text:
            spans = {(token.start, token.end) for token in fresh}
            kept = [t for t in known.tokens if t.item or (t.start, t.end) not in spans]
            known.tokens = sorted(kept + fresh, key=lambda token: (token.start, token.item))
        else:
            raise InputError(f"{origin}: sentence {sentence.id} was given before with another text")
        for token in fresh:
            if self._items.setdefault(token.item, (known, token, origin))[1] is not token:
                raise InputError(f"{origin}: two words have the id {token.item}")
            if self.batch:
                self.stored(token.item).batch = self.batch

    def add_annotator(self, name: str) -> str | None:
        """Their name as it was first spelt, or `None` if they are not to vote."""
        if self.options.annotators and not self.options.names(name):
            self._left_out[name] = None
            return None
        first = self._first_spelt[name] = self._annotators.setdefault(name.casefold(), name)
        self.corpus.answers.setdefault(first, {})
        return first

    def add_answer(self, annotator: str, item: str, answer: Answer) -> None:
        if (name := self._first_spelt.get(annotator) or self.add_annotator(annotator)) is None:
            return
        if (id_ := self.item_id(item)) not in self._items:
            self._stray = self._stray or item
            if answer.names:
                self.drop(answer.origin, "matching no item", item)
            return
        self._has_matched = True
        if answer.names:
            if self.batch and not self.stored(item).batch:
                self.stored(item).batch = self.batch
            self.corpus.add_answer(name, id_, answer)

    def drop(self, origin: str, why: str, what: str) -> None:
        """Record an answer that does not count. `why` reads on from "2 answers"."""
        self.corpus.remarks.append(Remark(origin, why, what, dropped=True))

    def later(self, name: object, step: Callable[[], None]) -> None:
        """Put off reading answers that come without their text, until every text is in."""
        self._later.append((name, self.batch, step))

    def add_bare_item(self, item: str, origin: str) -> None:
        """An item of which only the answers are known."""
        self.add_sentence(Sentence("", "", "", [Token(0, 0, item=item)]), origin)

    def end_file(self, name: object) -> None:
        if self._stray and not self._has_matched:
            raise InputError(
                f"{name}: no answer matches an item: its ids are like {self._stray}, "
                f"the corpus's like {next(iter(self._items), 'none')}"
            )
        if self._differing:
            self.corpus.notes.append(
                f"{name}: the text of {counted(len(self._differing), 'item')} differs from the "
                f"first given, which is used: {some(list(self._differing.values()), 3)}"
            )
        self._stray, self._differing, self._has_matched = "", {}, False
        self._earlier |= {_folded(item): item for item in islice(self._items, self._ended, None)}
        self._ended = len(self._items)

    def finish(self) -> Corpus:
        corpus, self.has_text = self.corpus, bool(self.corpus.sentences)
        for name, batch, step in self._later:
            self.batch = batch
            step()
            self.end_file(name)
        self._later.clear()  # they refer to this builder, and would keep it and the files alive
        if missing := [a for a in self.options.annotators if a.casefold() not in self._annotators]:
            found = some([*corpus.answers, *self._left_out], 20)
            raise InputError(f"--annotators: the files have no '{missing[0]}'; they have {found}")
        if self._left_out:
            corpus.notes.append(f"Not among --annotators: {some(list(self._left_out))}")
        if silent := [name for name, answers in corpus.answers.items() if not answers]:
            corpus.notes.append(f"Gave no answer: {some(silent)}")
            corpus.answers = {name: given for name, given in corpus.answers.items() if given}
        corpus.check_limits()
        return corpus

    def _keep_apart(self, sentence: Sentence) -> None:
        """Put this batch's name before any id that means something else in an earlier batch."""
        prefix, text = "_".join(self.batch.split()), packed(sentence.text)
        for place, token in enumerate(sentence.tokens):
            if token.item and (found := self._items.get(self.item_id(token.item))):
                first, known, _ = found
                words = [(s.word(t), t.start, t.lemma) for s, t in (found[:2], (sentence, token))]
                is_other = (text and text != packed(first.text)) or _are_other_words(*words)
                if is_other and self.stored(known.item).batch not in ("", self.batch):
                    self._renamed[self.batch, "item", token.item] = f"{prefix}.{token.item}"
            if renamed := self._renamed.get((self.batch, "item", token.item)):
                sentence.tokens[place] = replace(token, item=renamed)
        key = self.batch, "document", sentence.document or sentence.id
        first = self._sentences.get((sentence.document, sentence.id), sentence)
        if first.text != sentence.text and self._sentence_batches[first] != self.batch:
            self._renamed[key] = f"{prefix}.{key[2]}"
        sentence.document = self._renamed.get(key, sentence.document)

    def _is_fresh(self, sentence: Sentence, token: Token, origin: str) -> bool:
        if not (found := self._items.get(self.item_id(token.item))):
            return True
        first, known, first_origin = found
        words = first.word(known).casefold(), sentence.word(token).casefold()
        lemmas = known.lemma.casefold(), token.lemma.casefold()
        same_text = not sentence.text or sentence.text.split() == first.text.split()
        if all(words):
            moved = sentence.text == first.text and token.start != known.start
            another = moved or words[0] != words[1]
        else:
            another = not same_text and all(lemmas) and lemmas[0] != lemmas[1]
        if another or not (same_text or same_sentence(first.text, sentence.text)):
            raise InputError(
                f"{origin}: item {token.item} is another word or text at {first_origin}; "
                "each word needs an id of its own"
            )
        if not same_text:
            self._differing.setdefault(token.item, f"{token.item} ({origin})")
        return False


def _are_other_words(a: tuple[str, int, str], b: tuple[str, int, str]) -> bool:
    """Each is a word, its place and its lemma, as far as its file gives them."""
    if a[0] and b[0]:
        return a[:2] != b[:2]
    return bool(a[2] and b[2]) and a[2].casefold() != b[2].casefold()


def _folded(item: str) -> str:
    return item.casefold().lstrip("0") if item.isdigit() else item.casefold()
