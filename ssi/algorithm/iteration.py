"""The SSI iteration (Navigli 2008, section 3)."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from operator import itemgetter

from ssi.algorithm.context import SemanticContext
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target

Scores = Mapping[Sense, Fraction | float]


def iterate(
    contexts: list[SemanticContext],
    score: Callable[[list[SemanticContext]], Mapping[Target, Scores]],
    threshold: Fraction | float,
) -> Iterator[tuple[SemanticContext, Target, Scores]]:
    """In each sentence, fix the highest-ranking sense and score the rest again, until none passes.

    `score` gives the scores of all the open words of some sentences. Each word is yielded with its
    last scores, while its context is still the one that gave them.
    """
    while contexts := [context for context in contexts if context.open]:
        scores, going_on = score(contexts), []
        for context in contexts:
            leaders = {word: s for word in context.open if (s := winner(scores[word], threshold))}
            if not leaders:
                yield from ((context, word, scores[word]) for word in context.open)
                continue
            _, word = max(((scores[w][s], w) for w, s in leaders.items()), key=itemgetter(0))
            yield context, word, scores[word]
            context.fix(word, leaders[word])
            going_on.append(context)
        contexts = going_on


def winner(scores: Scores, threshold: Fraction | float) -> Sense | None:
    """The one sense that scores highest, if its score exceeds the threshold."""
    best = max(scores.values())
    leading = [sense for sense, score in scores.items() if score == best]
    return leading[0] if len(leading) == 1 and best > threshold else None
