"""Asking a language model about the least confident items, and rating its answers.

It is rated as an annotator is, with all the other evidence as the witness. A model that answers at
random earns no weight, and changes nothing.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from ssi.evidence.hand_set import BEST_JUDGE, JUDGE_SPREADS, UNFORESEEN, USUAL_JUDGE
from ssi.evidence.options import Options
from ssi.language.chat_model import ChatModel
from ssi.lexicon.senses import Sense
from ssi.methods.combined.asking import Ask, Asking
from ssi.methods.combined.logit import Examples, Prior, estimate
from ssi.support.progress import Progress
from ssi.support.wording import counted
from ssi.targets.judgements import Judgement
from ssi.targets.suggestions import Suggestion
from ssi.targets.target import Target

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
    sizes, chances, is_shown, is_answer = [], [], [], []
    for item, suggestion, answer in answers:
        shown = {c.sense: c.score or 0 for c in suggestion.shown}
        rest = [s for s in dict.fromkeys([*item.senses, answer]) if s not in shown]
        left = max(UNFORESEEN, 1 - sum(shown.values()))
        sizes.append(len(shown) + len(rest))
        chances += [*shown.values(), *(left / len(rest) for _ in rest)]
        is_shown += [sense in shown for sense in (*shown, *rest)]
        is_answer += [sense == answer for sense in (*shown, *rest)]
    examples = Examples(Options(sizes), {"weight": np.array(is_answer, float)}, np.array(chances))
    reads = _moved(examples, USUAL_JUDGE, JUDGE_SPREADS[0])
    found = _moved(examples.among(np.array(is_shown)), min(reads, BEST_JUDGE), JUDGE_SPREADS[1])
    return max(0.0, min(found, reads, BEST_JUDGE))


def _moved(examples: Examples, usual: float, spread: float) -> float:
    return estimate(examples, {"weight": usual}, [Prior({"weight": spread})]).weights["weight"]
