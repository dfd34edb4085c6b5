"""Which lexicon a corpus was annotated with, where its answers leave no doubt."""

import re
from collections.abc import Callable, Collection

from ssi.chains.search import Lexicons
from ssi.corpus.documents import Corpus
from ssi.language import language_of
from ssi.lexicon.base import Edition
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.lmf_naming import key_of
from ssi.lexicon.names import ILI, UNMAPPED, is_name, is_no_target, unwrapped
from ssi.support.errors import InputError
from ssi.support.progress import Progress
from ssi.support.wording import some

_WELL_KNOWN = re.compile(r"(o?ewn|omw-(?!en(?:31)?-)[a-z]+)-|([a-z]\w*)-\d{8}-[a-z]$")


def lexicon_for(
    corpus: Corpus, graph: Lexicons, wordnet: Callable[[], Inventory], progress: Progress
) -> str:
    """Its id, or the empty string if nothing speaks against the graph's own."""
    names = {n for n in corpus.names_given() if not (n.startswith(UNMAPPED) or is_no_target(n))}
    keys = {name for name in names if "%" in name and is_name(name)}
    foreign = {
        re.split("[/#]", name.strip("<>"))[-1] if "://" in name else name
        for name in names
        if (not is_name(name) and not ILI.fullmatch(unwrapped(name))) or "ewn-" in name
    }
    if not foreign:
        return "" if keys else _by_language(corpus, graph)
    loaded = graph.lexicons()
    claims = {id_: name for name in sorted(foreign) if (id_ := _claimed(name, loaded))}
    if len(claims) > 1:
        raise InputError(
            f"the answers are from several lexicons ({some(list(claims.values()))}); "
            "`ssi convert` carries each file to one"
        )
    if not claims:
        return _holding(foreign, loaded, graph)
    [(id_, example)] = claims.items()
    editions = [edition for edition in loaded if edition.id.rpartition(":")[0] == id_]
    load = f"`ssi load --lexicon {id_}` fetches it, and `ssi load --lexicon FILE` loads a copy"
    if key_of(example) and (keys or not editions):
        # Open English WordNet's ids spell keys, and most of those are WordNet 3.0's too.
        inventory = wordnet()
        inventory.fetch_named(foreign)
        own = sorted(name for name in foreign if _claimed(name, loaded))
        new = [name for name in own if not (key_of(name) and inventory.sense(name).known)]
        if not new:
            if not keys:
                progress.note(f"{id_} is not loaded, so its ids are read as WordNet 3.0's: {load}.")
            return ""
        example = new[0]
        if keys and editions:
            raise InputError(
                f"the answers are from two editions: {min(keys)} is WordNet's, and {example} is "
                f"only {id_}'s. Choose one with --lexicon, or `ssi convert` the other's files"
            )
    if not editions:
        raise InputError(f"{example} is an id of the lexicon {id_}, which is not loaded; {load}")
    if len(editions) == 1:
        return editions[0].id
    return _holding({n for n in foreign if _claimed(n, loaded)}, editions, graph) or id_


def _claimed(name: str, loaded: list[Edition]) -> str:
    """By custom, a wordnet's ids start with its own."""
    ids = [edition.id.rpartition(":")[0] for edition in loaded]
    if own := [id_ for id_ in ids if name.startswith(f"{id_}-")]:
        return max(own, key=len)
    return (match[1] or match[2]) if (match := _WELL_KNOWN.match(name)) else ""


def _holding(names: Collection[str], editions: list[Edition], graph: Lexicons) -> str:
    """The only one of these that has all the names that any has."""
    held = {}
    for edition in editions:
        every = graph.using(edition.id).sense_names()
        held[edition.id] = {id_ for s in every for id_ in (s.key, s.own_synset) if id_ in names}
    known = set[str]().union(*held.values())
    whole = [id_ for id_, own in held.items() if own == known]
    if known and not whole:
        lacking = "; ".join(f"{id_} lacks {min(known - own)}" for id_, own in held.items())
        raise InputError(
            f"the answers are from two editions: {lacking}. `ssi convert` carries each file to one"
        )
    if known and len(whole) > 1:
        raise InputError(f"the answers fit {' and '.join(whole)}; choose with --lexicon ID:VERSION")
    return whole[0] if known else ""


def _by_language(corpus: Corpus, graph: Lexicons) -> str:
    code = language_of(corpus.language).code if corpus.language else "en"
    if code == "en" or language_of(graph.edition().language).code == code:
        return ""
    fitting = [e.id for e in graph.lexicons() if language_of(e.language).code == code]
    if len(fitting) == 1:
        return fitting[0]
    step = (
        f"choose {' or '.join(fitting)} with --lexicon"
        if fitting
        else f"load a wordnet of it, as with `ssi load --lexicon omw-{code}`, or pass --lexicon wordnet"
    )
    raise InputError(f"the corpus's language is '{corpus.language}'; {step}")
