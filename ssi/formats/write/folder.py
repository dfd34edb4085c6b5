"""A folder with a Raganato corpus, its key files and a note of where it came from."""

import hashlib
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from lxml import etree

from ssi.formats.write.keys import Keys, key_file
from ssi.formats.write.replacing import LOSES_REVIEWS, Aside, free_name
from ssi.language.parts_of_speech import UNIVERSAL_TAGS, pos_of_tag
from ssi.language.sentences import Token
from ssi.language.words import tokenise
from ssi.support.drafts import draft_folder
from ssi.support.errors import InputError, writing
from ssi.targets.contexts import Context

NOTE, REVIEWS = "README.md", "reviews.csv"
_MARK = "Written by SSI"
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def check_folder(path: Path, inputs: Iterable[Path] = ()) -> None:
    """A folder is replaced only if it holds nothing but what SSI wrote there, as SSI wrote it."""
    if any(given.resolve().is_relative_to(path.resolve()) for given in inputs):
        raise InputError(f"{path} holds one of the inputs; write to another folder")
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file, not a folder")
    note = (path / NOTE).read_bytes() if (path / NOTE).is_file() else b""
    above, _, listing = note.rpartition(_MARK.encode())
    written = dict(re.findall(r"`(.+?)`(?: (\w+))?", listing.decode("utf-8", "replace")))
    for file in sorted(file for file in path.rglob("*") if file.is_file()):
        name = file.relative_to(path).as_posix()
        if name not in written or not above:
            raise InputError(f"{path} holds other files, such as {name}; write to a new folder")
        appended = name == NOTE and listing.strip().count(b"\n")
        if appended or written[name] != _digest(above if name == NOTE else file.read_bytes()):
            known = "has been" if written[name] else "may have been"
            raise InputError(f"{file} {known} changed since SSI wrote it; write to a new folder")
        if not file.stat().st_mode & 0o200:
            raise InputError(f"cannot write {file}: it is read-only")


def write_folder(
    path: Path,
    contexts: list[Context],
    keys: Mapping[str, Keys],
    note: str,
    others: Mapping[str, str] = {},
    language: str = "en",
) -> Aside | None:
    """`keys` and `others` are by file name. The folder appears whole, or not at all.

    If the old one has reviews that this lacks, it is kept, and its new name is given.
    """
    check_folder(path)
    target = path.resolve()
    texts = {name: key_file(senses) for name, senses in keys.items()} | dict(others)
    files = {"corpus.xml": _corpus(contexts, language)} | {
        name: text.encode() for name, text in texts.items()
    }
    files[NOTE] = f"{note}\n".encode()
    listing = ", ".join(f"`{name}` {_digest(content)}" for name, content in files.items())
    files[NOTE] += f"{_MARK}, with the start of each file's SHA-256: {listing}.\n".encode()
    with writing(path), draft_folder(target) as draft:
        for name, content in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_bytes(content)
        if not target.exists():
            draft.rename(target)
            return None
        for new in draft, *draft.rglob("*"):
            old = target / new.relative_to(draft)
            if old.exists() or new.is_file():  # a new file is as private as the rest
                with suppress(FileNotFoundError):
                    shutil.copymode(old if old.exists() else target / NOTE, new)
        return _swap(target, draft, draft.with_name("old"))


def _swap(target: Path, draft: Path, discarded: Path) -> Aside | None:
    """The old folder is beside the target, whole, until the new one is in place."""
    loses_reviews, aside = not _reviews(target) <= _reviews(draft), free_name(target)
    try:
        target.rename(aside)
        draft.rename(target)
    finally:
        if not target.exists():
            aside.rename(target)
    if loses_reviews:
        return Aside(aside, LOSES_REVIEWS)
    aside.rename(discarded)
    return None


def _reviews(folder: Path) -> set[bytes]:
    file = folder / REVIEWS
    return set(file.read_bytes().splitlines()) if file.is_file() else set()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _corpus(contexts: list[Context], language: str) -> bytes:
    root = etree.Element("corpus", lang=language, source="ssi")
    documents = {}
    for context in contexts:
        name = context.sentence.document
        if name not in documents:
            documents[name] = etree.SubElement(root, "text", id=_clean(name))
        sentence = etree.SubElement(documents[name], "sentence", id=_clean(context.sentence.id))
        for word, lemma, tag, item in _words(context):
            pos = UNIVERSAL_TAGS.get(pos_of_tag(tag), tag)
            attributes = {"id": item, "lemma": lemma, "pos": pos}
            given = {name: _clean(value) for name, value in attributes.items() if value}
            etree.SubElement(sentence, "instance" if item else "wf", given).text = _clean(word)
    etree.indent(root, space="")
    content: bytes = etree.tostring(root, encoding="UTF-8", xml_declaration=True)
    return content + b"\n"


def _words(context: Context) -> Iterator[tuple[str, str, str, str]]:
    sentence, items, reached = context.sentence, {item.id: item for item in context.items}, 0
    for token in [*sentence.tokens, Token(len(sentence.text), len(sentence.text))]:
        for start, end in tokenise(sentence.text, reached, max(reached, token.start)):
            yield sentence.text[start:end], sentence.text[start:end].lower(), "X", ""
        if item := items.get(token.item):
            yield item.word, item.lemma, item.pos or token.tag, item.id
        elif word := sentence.word(token):
            yield word, token.lemma or word.lower(), token.tag or "X", ""
        reached = max(reached, token.end)


def _clean(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)
