"""SemCor: NLTK's XML and the original SGML, as one file, a folder, or NLTK's zip."""

import zipfile
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

from ssi.corpus import Answer, Sentence, join_words
from ssi.errors import InputError, LimitError
from ssi.formats.builder import Builder, Source
from ssi.senses import pos_of_key
from ssi.text import MAX_BYTES, read_bytes


def is_collection(path: Path) -> bool:
    return path.is_dir() or any(part.suffix == ".zip" for part in (path, *path.parents))


def collection(path: Path, annotator: str) -> Iterator[Source]:
    """The SemCor files in a folder, in a zip, or in a zip's folder: `semcor.zip/brown2`."""
    found = False
    for name, data in _files(path):
        if b"<contextfile" in data[:2_000].lower():
            found = True
            yield Source(name, data, annotator)
    if not found:
        raise InputError(f"{path}: no SemCor files in it. Name files of other formats one by one")


def _files(path: Path) -> Iterator[tuple[Path, bytes]]:
    if path.is_dir():
        yield from ((file, read_bytes(file)) for file in sorted(path.rglob("*")) if file.is_file())
        return
    archive = next(part for part in (path, *path.parents) if part.suffix == ".zip")
    folder = "".join(f"/{part}" for part in path.relative_to(archive).parts) + "/"
    try:
        with zipfile.ZipFile(archive) as packed:
            members = [m for m in packed.infolist() if folder in f"/{m.filename}/"]
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise LimitError(f"{archive}: unpacks to over {MAX_BYTES // 10**6:,} MB")
            for member in sorted(members, key=lambda member: member.filename):
                yield archive / member.filename, packed.read(member)
    except (zipfile.BadZipFile, OSError) as error:
        raise InputError(f"{archive}: not a readable zip file") from error


def read_semcor(source: Source, builder: Builder) -> None:
    parser = _Parser(source, builder)
    parser.feed(source.text)
    parser.close()
    if parser.open_file:
        raise InputError(f"{source.path}: ends before </contextfile>; was it cut short?")


class _Parser(HTMLParser):
    """An HTML parser reads both editions, for it allows attributes without quotation marks."""

    def __init__(self, source: Source, builder: Builder) -> None:
        super().__init__()
        self.source, self.builder = source, builder
        self.open_file = False
        self.document = source.path.stem
        self.sentences = 0
        self.words: list[tuple[dict[str, str], list[str], int]] = []
        self.in_word = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self.open_file |= tag == "contextfile"
        self.in_word = tag in ("wf", "punc")
        if self.in_word:
            self.words.append((attributes, [], self.getpos()[0]))
        elif tag == "context":
            self.document, self.sentences = attributes.get("filename", self.document), 0

    def handle_data(self, data: str) -> None:
        if self.in_word:
            self.words[-1][1].append(data)

    def handle_endtag(self, tag: str) -> None:
        self.in_word = False
        self.open_file &= tag != "contextfile"
        if tag == "s" and self.words:
            self._add_sentence()
            self.words = []

    def _add_sentence(self) -> None:
        # Ids count every token, so that they are the same in each annotator's copy.
        id_ = f"{self.document}.s{self.sentences:03}"
        self.sentences += 1
        words, answers = [], {}
        for place, (attributes, text, line) in enumerate(self.words):
            lemma, tag = attributes.get("lemma", ""), attributes.get("pos", "")
            keys = [f"{lemma}%{part}" for part in attributes.get("lexsn", "").split(";") if part]
            names = keys or [number for number in attributes.get("wnsn", "").split(";") if number]
            item = f"{id_}.t{place:03}" if names and lemma else ""
            if item:
                tag = pos_of_key(keys[0]) if keys else tag  # the tagger's can contradict the sense
                answers[item] = Answer(tuple(names), self.source.line(line), (), lemma, tag)
            words.append(("".join(text).strip().replace("_", " "), lemma, tag, item))
        sentence = Sentence(id_, self.document, *join_words(words))
        self.builder.add_sentence(sentence, self.source.line(self.words[0][2]))
        for item, answer in answers.items():
            self.builder.add_answer(self.source.annotator, item, answer)
