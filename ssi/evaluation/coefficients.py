"""Agreement beyond chance, by NLTK. Each item is a mapping from annotators to their labels."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from nltk.metrics.agreement import AnnotationTask

Labels = Mapping[str, Hashable]


class Coefficient(NamedTuple):
    value: float | None
    items: int
    """How many it rests on."""
    why_undefined: str | None = None


class _NominalTask(AnnotationTask):  # type: ignore[misc]
    def Disagreement(self, label_freqs: Any) -> float:
        """The same sum as NLTK's, without its loop over all pairs of a corpus's senses."""
        total = sum(label_freqs.values())
        unlike = total**2 - sum(count**2 for count in label_freqs.values())
        return float(unlike / (total * (total - 1)))


def cohen_kappa(items: Sequence[Labels], a: str, b: str) -> Coefficient:
    """On the items that both answered."""
    both = [{a: item[a], b: item[b]} for item in items if a in item and b in item]
    return _undefined(both) or Coefficient(_task(both).kappa_pairwise(a, b), len(both))


def fleiss_kappa(items: Sequence[Labels]) -> Coefficient:
    """It needs the same number of answers on each item: the commonest number is taken."""
    sizes = Counter(len(item) for item in items if len(item) > 1)
    size = max(sizes, key=lambda size: (sizes[size], size), default=2)
    # Who gave which answer plays no part, so the answers are dealt to nameless raters.
    full = [{str(k): v for k, v in enumerate(i.values())} for i in items if len(i) == size]
    return _undefined(full) or Coefficient(_task(full).pi(), len(full))


def krippendorff_alpha(items: Sequence[Labels]) -> Coefficient:
    """On all items with two answers or more."""
    paired = [item for item in items if len(item) > 1]
    return _undefined(paired) or Coefficient(_task(paired).alpha(), len(paired))


def _undefined(items: Sequence[Labels]) -> Coefficient | None:
    if not items:
        return Coefficient(None, 0, "no item has two answers")
    if len({label for item in items for label in item.values()}) == 1:
        return Coefficient(None, len(items), "only one sense is used, so chance explains it all")
    return None


def _task(items: Sequence[Labels]) -> Any:
    return _NominalTask(
        [(who, k, label) for k, item in enumerate(items) for who, label in item.items()]
    )
