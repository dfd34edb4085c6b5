"""SSI settles disagreements between word-sense annotators, and shows why. See docs/python.md."""

from ssi.adjudication import Result
from ssi.api import adjudicate, disambiguate, find_chains, find_senses
from ssi.chains import Chain
from ssi.corpus import Corpus, Review
from ssi.decisions import Candidate, Decision, Status
from ssi.errors import GraphError, InputError, LimitError, ResourceError, SsiError
from ssi.formats.reading import from_rows, read
from ssi.formats.writing import write
from ssi.grammar import Grammar
from ssi.graph import Graph
from ssi.item import Item
from ssi.senses import Sense
from ssi.settings import Settings
from ssi.version import VERSION as __version__

__all__ = [
    "Candidate",
    "Chain",
    "Corpus",
    "Decision",
    "Grammar",
    "Graph",
    "GraphError",
    "InputError",
    "Item",
    "LimitError",
    "ResourceError",
    "Result",
    "Review",
    "Sense",
    "Settings",
    "SsiError",
    "Status",
    "__version__",
    "adjudicate",
    "disambiguate",
    "find_chains",
    "find_senses",
    "from_rows",
    "read",
    "write",
]
