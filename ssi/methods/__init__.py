"""The methods that `--method` names, one family to a file."""

from pkgutil import resolve_name

from ssi.methods.base import Method, Run

# By name, so that a run imports only its own method's libraries.
_CLASSES = {
    "combined": "combined:Combined",
    "sum": "iterative:Sum",
    "paper": "iterative:Paper",
    "hits": "hits:Hits",
    "exhaustive": "exhaustive:Exhaustive",
    "chance": "baselines:Chance",
    "first-sense": "baselines:FirstSense",
    "majority": "baselines:Majority",
    "degree": "baselines:Degree",
    "pagerank": "pagerank:PageRank",
}


def method_for(run: Run) -> Method:
    method: Method = resolve_name(f"{__name__}.{_CLASSES[run.settings.method]}")(run)
    return method
