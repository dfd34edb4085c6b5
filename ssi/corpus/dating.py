"""Answers that were given under an earlier edition of the inventory, in today's labels."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from ssi.corpus.documents import Answer, Corpus
from ssi.corpus.item import GivenAnswer
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.sentences import packed
from ssi.language.words import as_lemma
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.sense_history import LabelUse, SenseHistory
from ssi.support.errors import at
from ssi.targets.target import Target


class Relabelled(NamedTuple):
    """An answer whose labels have changed since it was given."""

    given: GivenAnswer
    split: str
    """What to say if one of its senses has been split."""


def label_use(item: Target) -> LabelUse:
    return LabelUse(item.id, packed(item.sentence.text), [item.lemma], item.pos)


def in_todays_labels(
    corpus: Corpus, inventory: Inventory
) -> tuple[Corpus, dict[str, list[Relabelled]]]:
    """The corpus, and by item the answers that had other labels."""
    history = inventory.history
    if not history.current:
        return corpus, {}
    history.editions |= corpus.stored.editions
    uses = {}
    for sentence, token in corpus.items():
        word = token.sought or sentence.word(token)
        lemmas = (
            [as_lemma(token.lemma)] if token.lemma else [as_lemma(word), *inventory.lemmas(word)]
        )
        uses[token.item] = LabelUse(
            token.item, packed(sentence.text), lemmas, pos_of_tag(token.tag)
        )
    answers: dict[str, dict[str, Answer]] = defaultdict(dict)
    relabelled = defaultdict(list)
    for author, given in corpus.answers.items():
        undated = ((uses[id_], a.names) for id_, a in given.items() if not a.edition)
        history.follow_renaming(author, undated, corpus.answers)
        for id_, answer in given.items():
            edition = answer.edition or history.dated(author, uses[id_], answer.names)
            today, split = _today(answer, edition, uses[id_], history)
            answers[author][id_] = today
            if today.names != answer.names:
                as_given = GivenAnswer(author, answer.names, edition)
                relabelled[id_].append(Relabelled(as_given, split))
    return replace(corpus, answers=dict(answers)), relabelled


def _today(
    answer: Answer, edition: str, use: LabelUse, history: SenseHistory
) -> tuple[Answer, str]:
    use = use._replace(
        lemmas=[as_lemma(answer.lemma)] if answer.lemma else use.lemmas,
        pos=pos_of_tag(answer.tag) or use.pos,
    )
    with at(answer.origin):
        meant = [history.meant(name, use, edition) for name in answer.names]
    if not any(each.changes for each in meant):
        return answer, ""
    weights = zip(meant, answer.weights or [1] * len(meant), strict=True)
    labels = {label: weight for each, weight in weights for label in each.labels}
    split = "; ".join(filter(None, (each.split for each in meant)))
    return structs.replace(answer, names=tuple(labels), weights=tuple(labels.values())), split
