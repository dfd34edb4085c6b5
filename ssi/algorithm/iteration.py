"""The SSI iteration (Navigli 2008, section 3)."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from ssi.algorithm.context import SemanticContext
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target

Scores = Mapping[Sense, Fraction | float]


def iterate(
    context: SemanticContext, score: Callable[[Target], Scores], threshold: Fraction | float
) -> Iterator[tuple[Target, Scores]]:
    """Fix the highest-ranking sense, and score the rest again, until none passes the threshold.

    Yields each word with its last scores, while the context is still the one that gave them.
    """
    while context.open:
        scores = {word: score(word) for word in context.open}
        leaders = {word: s for word in scores if (s := winner(scores[word], threshold))}
        if not leaders:
            yield from scores.items()
            return
        word = max(leaders, key=lambda word: scores[word][leaders[word]])
        yield word, scores[word]
        context.fix(word, leaders[word])


def winner(scores: Scores, threshold: Fraction | float) -> Sense | None:
    """The one sense that scores highest, if its score exceeds the threshold."""
    best = max(scores.values())
    leading = [sense for sense, score in scores.items() if score == best]
    return leading[0] if len(leading) == 1 and best > threshold else None
