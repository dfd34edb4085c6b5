"""`ssi load`: bring the lexicon up to what is asked for, from whatever state it is in."""

import re
from collections.abc import Iterator
from pathlib import Path

from ssi.chains.chain import Pair
from ssi.methods.settings import KNOWLEDGE
from ssi.support.errors import InputError, ResourceError
from ssi.support.home import data_file
from ssi.support.progress import Progress
from ssi_cypher.database import Database, Row
from ssi_cypher.lexicon_state import LexiconState, added_lexicons, lexicon_state
from ssi_cypher.schema import TYPES, in_lexicon
from ssi_loader import store
from ssi_loader.adding import carry_collocations
from ssi_loader.downloads import SYNTAGNET_FILE, Downloads
from ssi_loader.kept_collocations import restore_collocations
from ssi_loader.sources.gloss_links import add_gloss_links
from ssi_loader.sources.syntagnet import SYNTAGNET, syntagnet_pairs
from ssi_loader.sources.wordnet import read_wordnet


def needs_load(state: LexiconState | None) -> bool:
    """Whether a load on demand has work to do. It asks the network for SyntagNet only once."""
    if state is None or not state.whole:
        return True
    settled = state.declined_syntagnet or SYNTAGNET in state.edition.collocations
    return not settled and data_file(SYNTAGNET_FILE) is not None


def load(database: Database, downloads: Downloads, syntagnet: bool | None = None) -> None:
    """`syntagnet` adds or removes SyntagNet; `None` keeps to the last choice, at first to add it."""
    progress = downloads.progress
    state = lexicon_state(database)
    declined = bool(state and state.declined_syntagnet) if syntagnet is None else not syntagnet
    if not (state and state.has_wordnet):
        store.begin(database, declined)
        wordnet = read_wordnet(downloads.wordnet(), progress)
        add_gloss_links(wordnet, progress)
        store.store_wordnet(database, wordnet, progress)
    elif not state.whole:
        store.create_schema(database)
    restore_collocations(database, progress)
    if declined:
        store.store_collocations(database, SYNTAGNET, None, progress)
    elif not (state and SYNTAGNET in state.edition.collocations):
        _add_syntagnet(database, downloads, progress)
    if not (state and state.whole and state.declined_syntagnet == declined):
        store.finish(database, declined)
    carry_collocations(database, progress)


def source_name(given: str | None, file: Path) -> str:
    """A name for the user's collocations, which `--without` must be able to tell from all else."""
    taken, stem = (SYNTAGNET, *KNOWLEDGE), file.name.partition(".")[0]
    name = given or (file.name if stem in taken else stem)
    if name in taken or not re.fullmatch(r"[^,\x00-\x1f]{1,80}", name):
        raise InputError(f"'{name}' cannot name a source; choose another with --source")
    return name


def store_source(
    database: Database, source: str, pairs: list[Pair] | None, progress: Progress, lexicon: str = ""
) -> None:
    """Add or, with `None`, remove collocations. WordNet's are carried over to other lexicons."""
    if lexicon and source in added_lexicons(database)[lexicon].carried:
        raise InputError(f"'{source}' is carried over from WordNet; change it without --lexicon")
    if source == SYNTAGNET:  # or the next command would put it back
        store.mark(database, declined_syntagnet=True)
    store.store_collocations(database, source, pairs, progress, lexicon)
    carry_collocations(database, progress)


def sources(database: Database, lexicon: str = "") -> list[Row]:
    """Each source's name, and its number of pairs."""
    return database.read(
        f"MATCH (a:SsiSynset)-[r:RELATED_TO]->(:SsiSynset) WHERE {in_lexicon('a')} "
        "UNWIND r.sources AS source RETURN source, count(*) / 2 ORDER BY source",
        lexicon=lexicon,
    )


def counts(database: Database, lexicon: str = "") -> Iterator[tuple[str, int]]:
    patterns = {"Synsets": "(n:SsiSynset)", "Senses": "(n:SsiSense)"}
    patterns |= {type_: f"(n:SsiSynset)-[:{type_}]->()" for type_ in TYPES.values()}
    # Neo4j keeps counts of whole labels and types, which are instant.
    own = f"WHERE {in_lexicon('n')}" if added_lexicons(database) else ""
    for name, pattern in patterns.items():
        [(count,)] = database.read(f"MATCH {pattern} {own} RETURN count(*)", lexicon=lexicon)
        if count or not lexicon:
            yield name, count


def _add_syntagnet(database: Database, downloads: Downloads, progress: Progress) -> None:
    try:
        path = downloads.syntagnet()
    except ResourceError as error:
        progress.note(f"SyntagNet is not to be had ({error}).")
        return
    [(synsets,)] = database.read(
        "MATCH (s:SsiSense)-[:IN_SYNSET]->(n:SsiSynset) WHERE s.lexicon IS NULL "
        "RETURN collect([s.key, n.id])"
    )
    pairs = syntagnet_pairs(path, dict(synsets), progress)
    store.store_collocations(database, SYNTAGNET, pairs, progress)
