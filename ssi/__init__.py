"""SSI settles disagreements between word-sense annotators, and shows why. See docs/python.md."""

from ssi.api import (
    adjudicate,
    agreement,
    audit,
    disambiguate,
    find_chains,
    find_senses,
    forecast,
    read_result,
    report,
    score,
    tasks,
    write,
)
from ssi.chains.chain import Chain
from ssi.chains.grammar import Grammar
from ssi.chains.search import Graph
from ssi.corpus.decisions import Decision, Status
from ssi.corpus.documents import Corpus, Text
from ssi.corpus.item import Item
from ssi.corpus.result import Result
from ssi.engine.engine import Engine
from ssi.formats.read.reading import from_rows, read
from ssi.formats.read.sense_tables import read_clusters, read_inventory
from ssi.lexicon.senses import Sense
from ssi.methods.settings import Settings
from ssi.project.project import Project
from ssi.support.errors import GraphError, InputError, LimitError, ResourceError, SsiError
from ssi.support.version import VERSION as __version__
from ssi.targets.suggestions import Candidate
from ssi.work.events import Event as Review

__all__ = [
    "Candidate",
    "Chain",
    "Corpus",
    "Decision",
    "Engine",
    "Grammar",
    "Graph",
    "GraphError",
    "InputError",
    "Item",
    "LimitError",
    "Project",
    "ResourceError",
    "Result",
    "Review",
    "Sense",
    "Settings",
    "SsiError",
    "Status",
    "Text",
    "__version__",
    "adjudicate",
    "agreement",
    "audit",
    "disambiguate",
    "find_chains",
    "find_senses",
    "forecast",
    "from_rows",
    "read",
    "read_clusters",
    "read_inventory",
    "read_result",
    "report",
    "score",
    "tasks",
    "write",
]
