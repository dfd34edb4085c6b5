"""Which items go into a batch of tasks, and to whom."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, look_up_gold
from ssi.engine.asking import who_has_had
from ssi.engine.dealing import Deal, check_annotators, deal, hand_over, to_plant, write_tasks
from ssi.engine.model_annotators import models_among
from ssi.engine.review_files import in_the_input, take_in
from ssi.formats.read.reading import labels_of, read
from ssi.formats.write.tasks import Batch
from ssi.language.multilingual import is_plainly_not
from ssi.lexicon.base import NONE
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense, Senses
from ssi.support.errors import InputError
from ssi.support.progress import Progress
from ssi.support.wording import counted, natural, some
from ssi.work.events import REVIEWED
from ssi.work.matching import Matcher
from ssi.work.rules import ProjectRules
from ssi.work.tasks import ANYONE, POOLED, outstanding

_SAMPLE = 5_000
"""Characters of a text, by which its language is told."""

Gold = dict[Item, Sequence[Sense]]


def make_tasks(
    new: Panel | None,
    so_far: Panel | None,
    asked: Deal,
    folder: Path,
    progress: Progress,
    guidelines: str = "",
    request: str = "",
) -> Batch:
    """Write a batch. `new` is a corpus to deal, and `so_far` a project's items; one may be missing."""
    panel = so_far or new
    assert panel
    late, absent = {name.casefold(): name for name in waiting_for(panel)}, asked.reassign or ""
    absent = late.get(absent.casefold(), absent)
    if not (names := list(asked.annotators or last_dealt(panel, panel.rules, absent or None))):
        raise InputError("name the annotators, as in --annotators ann,bob,cy")
    check_annotators(names, asked.overlap)
    models_among(names, None)  # so that a missing setting is an error before anything is dealt
    batch = Batch(
        folder, panel.inventory, taken_from=absent, guidelines=guidelines, request=request
    )
    if absent:
        batch = _reassigned(batch, panel, names, asked.seed, progress)
    elif asked.overlap == POOLED:
        batch = _pooled(batch, new, so_far, asked, progress)
    else:
        batch = _dealt(batch, new, so_far, replace(asked, annotators=names), progress)
    batch = batch._replace(order={item: place for place, item in enumerate(batch.items)})
    if batch.items:
        write_tasks(batch, asked.format)
    return batch


def _dealt(
    batch: Batch, new: Panel | None, so_far: Panel | None, asked: Deal, progress: Progress
) -> Batch:
    undealt, names = _undealt(new, so_far, batch.folder, progress), asked.annotators
    items = _chosen(undealt, asked, batch.inventory, progress)
    overlap, gold = int(asked.overlap or min(2, len(names))), _gold(new, so_far, asked, progress)
    planted = to_plant(gold, items, names, overlap, asked.plant, asked.seed)
    draw, own = random.Random(asked.seed), set(items)
    for item in (item for item in planted if item not in own):
        items.insert(draw.randrange(len(items) + 1), item)
    return batch._replace(
        items=items,
        hands=deal(items, names, overlap, set(planted), asked.seed),
        planted={item: gold[item] for item in planted},
        again=set(planted) - own - set(new.items() if new else ()),
    )


def _pooled(
    batch: Batch, new: Panel | None, so_far: Panel | None, asked: Deal, progress: Progress
) -> Batch:
    """A new corpus's items, or else the project's own. Without any, only the budget changes."""
    items = _undealt(new, so_far, batch.folder, progress)
    if so_far and not (new and items):
        pooled = {task.item for task in so_far.stored.pool.values()}
        items = [item for item in so_far.items() if item.id not in pooled and not item.review]
        if pooled and (new or not items):
            return batch
    items = _chosen(items, asked, batch.inventory, progress)
    again, purposes = set(so_far.items() if so_far else ()), dict.fromkeys(items, POOLED)
    return batch._replace(items=items, hands={ANYONE: items}, again=again, purposes=purposes)


def check_language(panel: Panel) -> None:
    """Some words of any text are in another language's lexicon, and would be dealt as its words."""
    inventory = panel.inventory
    texts: dict[str, str] = defaultdict(str)
    for sentence in (context.sentence for context in panel.contexts):
        document = "" if sentence.document == sentence.id else sentence.document
        if len(texts[document]) < _SAMPLE:
            texts[document] += f"{sentence.text} "
    code = inventory.language.code
    for document, text in texts.items() if inventory.edition.id != NONE else ():
        if is_plainly_not(code, text):
            raise InputError(
                f"{document or 'the text'} is not in the language of {inventory.edition.name}, "
                f"'{code}'. Choose its lexicon with --lexicon; or if it is, say --language {code}"
            )


def last_dealt(panel: Panel, rules: ProjectRules, absent: str | None = None) -> list[str]:
    """Those who had the latest batch of new items, or else any further answers.

    If `absent` is given, even as no one, all whose tasks have been handed over are left out too.
    """
    batches: dict[str, set[str]] = defaultdict(set)
    handed_over = {absent}
    for task in panel.stored.tasks.values():
        if task.taken_from:
            handed_over.add(task.taken_from)
        else:  # those who gave further answers count only if nobody has been dealt new items
            batches["" if task.purpose else task.batch].add(task.annotator)
    for task in panel.stored.pool.values():
        batches.setdefault(task.batch, set(rules.pooled_annotators.values()))
    latest = max(batches, key=natural, default="")
    return sorted(batches[latest] - handed_over if absent is not None else batches[latest])


def waiting_for(panel: Panel, only_unreturned: bool = False) -> list[str]:
    """The annotators who have tasks outstanding."""
    return sorted({t.annotator for t in outstanding(panel.stored.tasks.values(), only_unreturned)})


def _reassigned(
    batch: Batch, panel: Panel, names: list[str], seed: int, progress: Progress
) -> Batch:
    absent, tasks = batch.taken_from, outstanding(panel.stored.tasks.values())
    if not (left := {task.item: task.purpose for task in tasks if task.annotator == absent}):
        late = some(waiting_for(panel)) or "none"
        raise InputError(f"{absent} has no unanswered tasks. Those who have: {late}")
    items = [item for item in panel.items() if item.id in left and not item.review]
    hands = hand_over(items, who_has_had(panel), names, len(items), seed)
    if not (given := sum(map(len, hands.values()))):
        raise InputError(
            f"each of {absent}'s items is reviewed, or the others have it already; "
            "name someone new with --annotators"
        )
    if given < len(items):
        progress.note(
            f"Not handed over, as the others have them: {counted(len(items) - given, 'item')}."
        )
    places = {item: place for place, item in enumerate(items)}
    hands = {name: sorted(hand, key=places.__getitem__) for name, hand in hands.items()}
    purposes = {item: left[item.id] for item in items if left[item.id]}
    return batch._replace(items=items, hands=hands, purposes=purposes, again=purposes)


def _undealt(
    new: Panel | None, so_far: Panel | None, folder: Path, progress: Progress
) -> list[Item]:
    """In a project, what has been dealt or answered is not dealt again."""
    if not so_far:
        return list(new.items()) if new else []
    dealt, batch = so_far.stored.dealt, folder.resolve().name
    begun = {item for item in so_far.items() if item.answers or item.review or item.id in dealt}
    if not new:
        return [item for item in so_far.items() if item not in begun]
    words = Matcher({item: item.occurrence for item in new.items()}, so_far.stored.corrections)
    olds = {item: old for old, item in words.match(so_far.matcher.words, edits=False).items()}
    if again := sum(old in begun for old in olds.values()):
        progress.note(f"Left out, as the project has them already: {counted(again, 'item')}.")
    apart = _kept_apart([item for item in new.items() if item not in olds], so_far, batch)
    return [olds.get(item) or apart[item] for item in new.items() if olds.get(item) not in begun]


def _kept_apart(items: list[Item], so_far: Panel, batch: str) -> dict[Item, Item]:
    """Each with the batch's name before its ids, if another text in the project has any of those."""
    prefix = "_".join(batch.split())
    texts = {(c.sentence.document, c.sentence.id): c.sentence.text for c in so_far.contexts}

    def clashes(item: Item) -> bool:
        sentence = item.sentence
        text = texts.get((sentence.document, sentence.id), sentence.text)
        is_in_a_document = sentence.document != sentence.id
        return item.id in so_far.by_id or (is_in_a_document and text != sentence.text)

    taken = {item.sentence.document for item in items if clashes(item)}

    def renamed(item: Item) -> Item:
        sentence = item.sentence
        if sentence.document != sentence.id:
            sentence = replace(sentence, document=f"{prefix}.{sentence.document}")
        return replace(item, id=f"{prefix}.{item.id}", sentence=sentence)

    return {item: renamed(item) if item.sentence.document in taken else item for item in items}


def _chosen(items: list[Item], asked: Deal, inventory: Inventory, progress: Progress) -> list[Item]:
    if blank := [item.id for item in items if not item.sentence.text.strip()]:
        raise InputError(f"these files give no text to show an annotator, as for {some(blank, 3)}")
    for item in (item for item in items if item.token.is_guess):
        others = (s for each in inventory.readings(item.word) for s in inventory.senses(*each))
        item.senses = Senses(dict.fromkeys([*item.senses, *others]))
    if asked.words:
        uses = {word: _uses_of(word, items, inventory) for word in asked.words}
        if missing := [word for word, own in uses.items() if not own]:
            progress.note(f"No use is left to deal of {some(missing, 20)}.")
        wanted = set[Item]().union(*uses.values())
        items = [item for item in items if item in wanted]
    if asked.ambiguous:
        items = [item for item in items if len(item.senses) > 1]
    if asked.per_word:
        by_word, draw = defaultdict(list), random.Random(asked.seed)
        for item in items:
            by_word[item.lemma, item.pos].append(item)
        drawn = {
            i for own in by_word.values() for i in draw.sample(own, min(len(own), asked.per_word))
        }
        items = [item for item in items if item in drawn]
    if not items:
        raise InputError("no item is left to deal")
    return items


def _uses_of(word: str, items: list[Item], inventory: Inventory) -> set[Item]:
    """It may be inflected, or have a part of speech, as in `bank#n`."""
    written, _, pos = word.partition("#")
    form = inventory.as_lemma(written)
    lemmas = inventory.spelt(form, pos) or [form, *inventory.lemmas(written, pos)]
    return {
        item
        for item in items
        for lemma, own in {(item.lemma, item.pos), *((s.lemma, s.pos) for s in item.senses)}
        if lemma in lemmas and pos in ("", own)
    }


def _gold(new: Panel | None, so_far: Panel | None, asked: Deal, progress: Progress) -> Gold:
    """The items that may be planted: those of `known`, or else those that the project has settled."""
    panels = [panel for panel in (new, so_far) if panel]
    inventory = panels[-1].inventory
    if not asked.known:
        gold = _settled(so_far) if so_far and asked.plant else {}
        if asked.plant and not gold:
            raise InputError(
                "--plant takes the items of --known, or those that a project has reviewed or agreed on"
            )
        return gold
    known = read(asked.known, labels=inventory.naming.labels)
    if known.stored.is_result:  # it has its own text, which may be an earlier batch's
        take_in([in_the_input(earlier := Panel.of(known, inventory))], earlier)
        gold = _settled(earlier)
        words = Matcher({item: item.occurrence for panel in panels for item in panel.items()})
        same = words.match({item: item.occurrence for item in gold})
        return {same.get(item, item): senses for item, senses in gold.items()}
    whole = replace(panels[0], contexts=[c for panel in reversed(panels) for c in panel.contexts])
    keys = look_up_gold(whole, labels_of(known, asked.known), progress)
    return {whole.by_id[id_]: senses for id_, senses in keys.items()}


def _settled(panel: Panel) -> Gold:
    """What a reviewer decided, and what two or more all agreed on. SSI's own choices are no gold."""
    gold: Gold = {}
    for item in panel.items():
        if item.review and item.review.status == REVIEWED:
            gold[item] = item.reviewed
        elif len(item.answers) > 1 and not (item.review or item.reopened):
            gold[item] = item.shared
    return {item: own for item, own in gold.items() if own and not own[0].is_refusal}
