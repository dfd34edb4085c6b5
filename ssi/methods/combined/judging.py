"""Asking a language model about the least confident items, and rating its answers.

It is rated as an annotator is, with all the other evidence as the witness. A model that answers at
random earns no weight, and changes nothing.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from ssi.corpus.decisions import Decision, Status
from ssi.corpus.item import Item
from ssi.corpus.judgements import Judgement
from ssi.language.chat_model import ChatModel, NoReply
from ssi.lexicon.senses import Sense
from ssi.methods.combined.asking import INSTRUCTIONS, Ask
from ssi.methods.combined.logit import Example, Prior, estimate
from ssi.support.progress import Progress
from ssi.support.threads import workers
from ssi.support.wording import counted

_GIVE_UP_AFTER = 8
"""Failures in a row, after which the server is taken to be down."""
_USUAL_WEIGHT, _MOST_WEIGHT = 1.5, 3.0


def judge(
    doubtful: list[Decision], model: ChatModel, jobs: int, progress: Progress
) -> dict[Item, Judgement]:
    asks = {decision.item: Ask(decision.item) for decision in doubtful}
    replies, failures = _replies(asks, model, jobs, progress)
    said = {
        item: found
        for item, ask in asks.items()
        if ask.message in replies and (found := ask.understood(replies[ask.message]))
    }
    missed = Counter(failures.get(asks[i].message, "nonsense") for i in asks if i not in said)
    weight = _weight((d, said[d.item][0]) for d in doubtful if d.item in said) if said else 0
    line = f"{model.name} answered {len(said):,} of {counted(len(asks), 'item')}"
    if said:
        line += f", and its word counts for {weight:.1f} in log-odds, where a vote is about 0.6"
    if missed:
        line += ". Left to the other evidence: "
        line += ", ".join(f"{why} ({count:,})" for why, count in missed.most_common())
    progress.note(f"{line}.")
    return {i: Judgement(model.name, sense.key, why, weight) for i, (sense, why) in said.items()}


def _replies(
    asks: Mapping[Item, Ask], model: ChatModel, jobs: int, progress: Progress
) -> tuple[dict[str, str], dict[str, str]]:
    """By message: the replies, and why the others have none."""
    distinct = {ask.message: ask for ask in asks.values()}
    replies = {m: text for m in distinct if (text := model.stored(INSTRUCTIONS, m)) is not None}
    failures: dict[str, str] = {}
    sentences = {item.sentence.text for item, ask in asks.items() if ask.message not in replies}
    if not sentences:
        return replies, failures
    new = [ask for message, ask in distinct.items() if message not in replies]
    progress.note(
        f"Sending {counted(len(sentences), 'sentence')} to {model.address}, in "
        f"{counted(len(new), 'question')} for {model.name}."
    )
    in_a_row: list[str] = []

    def put(ask: Ask) -> None:
        if len(in_a_row) >= _GIVE_UP_AFTER:
            failures[ask.message] = f"not sent, after {_GIVE_UP_AFTER} failures in a row"
            return
        try:
            replies[ask.message] = model.reply(INSTRUCTIONS, ask.message, ask.schema)
            in_a_row.clear()
        except NoReply as why:
            failures[ask.message] = str(why)
            in_a_row.append(ask.message)

    with workers(jobs) as pool:
        list(progress.track(pool.map(put, new), f"Asking {model.name}", len(new)))
    return replies, failures


def _weight(answers: Iterable[tuple[Decision, Sense]]) -> float:
    """Among all senses, which shows whether it can read; then among the close ones, which is harder."""
    broad: list[Example] = []
    fine: list[Example] = []
    for decision, answer in answers:
        scores = {c.sense: c.score or 0 for c in decision.shown}
        if decision.status is Status.AUDITED:  # the scores are blind to the tag
            right = decision.confidence or 0
            scores = {
                s: right if s in decision.senses else (1 - right) * p for s, p in scores.items()
            }
        first = scores[decision.candidates[0].sense]
        known = min(0.95, (decision.confidence or 0.4) / (first or 0.5))
        rest = [s for s in dict.fromkeys([*decision.item.senses, answer]) if s not in scores]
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
