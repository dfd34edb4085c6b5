"""Asking a language model about the least confident items, and rating its answers.

It is rated as an annotator is, with all the other evidence as the witness. A model that answers at
random earns no weight, and changes nothing.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ssi.language.chat_model import ChatModel
from ssi.lexicon.senses import Sense
from ssi.methods.combined.asking import Ask, Asking
from ssi.methods.combined.logit import Example, Prior, estimate
from ssi.support.progress import Progress
from ssi.support.wording import counted
from ssi.targets.judgements import Judgement
from ssi.targets.suggestions import Suggestion
from ssi.targets.target import Target

_USUAL_WEIGHT, _MOST_WEIGHT = 1.5, 3.0

Uses = Callable[[Target, Sense], Sequence[Target]]


def judge(
    doubtful: Mapping[Target, Suggestion],
    settled: Uses,
    model: ChatModel,
    jobs: int,
    progress: Progress,
) -> dict[Target, Judgement]:
    def uses(item: Target) -> dict[Sense, Sequence[Target]]:
        """Of a sense that has no definition, its uses are all that can be shown."""
        return {s: settled(item, s) for s in item.senses if not s.described}

    asks, asking = {item: Ask(item, uses(item)) for item in doubtful}, Asking(model)
    said = dict(asking.answers(asks, jobs, progress))
    weight = _weight((i, doubtful[i], said[i].sense) for i in doubtful if i in said) if said else 0
    line = f"{model.name} answered {len(said):,} of {counted(len(asks), 'item')}"
    if said:
        line += f", and its word counts for {weight:.1f} in log-odds, where a vote is about 0.6"
    if why_not := asking.why_not():
        line += f". Left to the other evidence: {why_not}"
    progress.note(f"{line}.")
    return {i: Judgement(model.name, sense.key, why, weight) for i, (sense, why) in said.items()}


def _weight(answers: Iterable[tuple[Target, Suggestion, Sense]]) -> float:
    """Among all senses, which shows whether it can read; then among the close ones, which is harder."""
    broad: list[Example] = []
    fine: list[Example] = []
    for item, suggestion, answer in answers:
        scores = {c.sense: c.score or 0 for c in suggestion.shown}
        if suggestion.is_audit:  # the scores are blind to the tag
            right = suggestion.confidence or 0
            scores = {
                s: right if s in suggestion.senses else (1 - right) * p for s, p in scores.items()
            }
        first = scores[suggestion.candidates[0].sense]
        known = min(0.95, (suggestion.confidence or 0.4) / (first or 0.5))
        rest = [s for s in dict.fromkeys([*item.senses, answer]) if s not in scores]
        chances = {sense: known * score + 1e-6 for sense, score in scores.items()}
        chances |= {sense: (1 - known) / len(rest) for sense in rest}
        for examples, senses in (broad, list(chances)), (fine, list(scores)):
            terms = {"weight": [float(sense == answer) for sense in senses]}
            examples.append(Example(terms, [chances[sense] for sense in senses]))
    reads = _moved(broad, _USUAL_WEIGHT, 1.5)
    found = _moved(fine, min(reads, _MOST_WEIGHT), 0.6)
    return max(0.0, min(found, reads, _MOST_WEIGHT))


def _moved(examples: list[Example], usual: float, spread: float) -> float:
    return estimate(examples, {"weight": usual}, [Prior({"weight": spread})]).weights["weight"]
