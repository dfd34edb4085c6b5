"""An earlier batch's result, or a project's history, set against a panel."""

from dataclasses import replace

from ssi.corpus.carrying import carry_over
from ssi.corpus.documents import Corpus
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.records import Record
from ssi.corpus.standing import add_events
from ssi.engine.review_files import unmatched
from ssi.support.errors import InputError
from ssi.support.wording import some


class Previous:
    """Making one gives the panel's items all that the earlier ones carry."""

    def __init__(self, corpus: Corpus, panel: Panel) -> None:
        self.corpus, self._inventory, stored = corpus, panel.inventory, corpus.stored.items
        self.name = some(list(corpus.files)) or "The previous result"
        if not corpus.stored.is_whole:
            raise InputError(
                f"{self.name}: --previous takes a JSON Lines result; give a table as --decisions"
            )
        self._matched = panel.matcher.match({k: own.record.occurrence for k, own in stored.items()})
        self.records = {item: stored[id_].record for id_, item in self._matched.items()}
        self.gone = [own for id_, own in stored.items() if id_ not in self._matched]
        panel.stored.warnings += unmatched(self.name, (e for own in self.gone for e in own.history))
        for id_, item in self._matched.items():
            old = stored[id_].record
            if history := panel.from_a_result(stored[id_].history):
                add_events(item, history, panel.inventory)
            if (old.taught or old.judge) and old.occurrence.reads_as(panel.matcher.words[item]):
                carry_over(old, item, panel.inventory)
        if corpus.sentences:  # a project's batches are its folders
            following = str(len({own.batch for own in stored.values()}) + 1)
            for item in panel.items():
                old = self.records.get(item, Record(batch=following))
                item.batch = item.batch or old.batch or "1"

    def seen(self) -> list[Item]:
        """Its items, under today's ids, so that none is taken for another use of its word."""
        before = Panel.of(self.corpus, self._inventory).items()
        pairs = ((old, self._matched.get(old.id)) for old in before)
        return [
            replace(old, id=now.id) if now and now.given == old.given else old for old, now in pairs
        ]
