"""A first pass, which finds the items that a language model is to be asked about."""

from dataclasses import replace

from ssi.corpus.decisions import Decision, Status
from ssi.corpus.panel import Panel
from ssi.corpus.summary import urgency
from ssi.engine.adjudicator import Adjudicator
from ssi.engine.earlier import Earlier
from ssi.engine.resources import Resources
from ssi.engine.settled_uses import SettledUses
from ssi.language.chat_model import ChatModel
from ssi.methods.combined.judging import judge
from ssi.methods.settings import Settings
from ssi.support.progress import Progress
from ssi.targets.suggestions import Suggestion
from ssi.targets.target import Target


def judged(
    panel: Panel, settings: Settings, resources: Resources, earlier: Earlier, progress: Progress
) -> Panel:
    """The panel with the judge's answers. An item whose decision is held keeps the answer it had."""
    if not settings.judge:
        return panel
    model = ChatModel(settings.judge, settings.cache)
    panel = panel.with_items(lambda item: replace(item))
    quick = settings.using(chains=False, senses_only=True)
    asked = {item: item.judgement for item in panel.items() if item.id not in earlier.kept}
    for item in asked:
        item.judgement = None
    first = Adjudicator(panel, quick, resources, earlier).settle_all(progress)
    doubtful = sorted((d for d in first if d.item in asked and _is_open(d)), key=urgency)
    uses = SettledUses(panel.items()).of
    first_asked: dict[Target, Suggestion] = {d.item: d for d in doubtful[: settings.judge_limit]}
    said = judge(first_asked, uses, model, settings.jobs, progress)
    for item, before in asked.items():
        item.judgement = said.get(item) or (before if item.review else None)
    return panel


def _is_open(decision: Decision) -> bool:
    """Whether another answer could change it. With no sentence there is nothing to ask."""
    item, undecided = decision.item, (Status.ADJUDICATED, Status.UNDECIDED, Status.AUDITED)
    asks = decision.status in undecided and not item.reopened and item.sentence.text
    return bool(asks) and len(decision.shown) > 1
