"""Decisions, for a person at a terminal."""

import shutil
import textwrap
from collections.abc import Collection
from dataclasses import replace

import click

from ssi.corpus.decisions import Decision, Status
from ssi.corpus.reasons import what_decided
from ssi.corpus.result import Result
from ssi.lexicon.senses import Sense
from ssi.targets.judgements import shown
from ssi.targets.suggestions import Candidate
from ssi.targets.target import Target
from ssi_cli.terminal import plain, show_table

_AROUND = 70
_FINDINGS = 25


def show_disputes(result: Result) -> None:
    """Each dispute, with a row a candidate and the chains that support it."""
    for decision in result:
        if decision.item.disputed or decision.flag:
            click.echo("\n".join(_block(decision)) + "\n")


def show_new_disputes(result: Result, kept: Collection[str]) -> None:
    """Those that wait for a review, but for the items whose suggestions an earlier run made."""
    new = [d for d in result if d.needs_review and (d.item.id not in kept or d.item.reopened)]
    show_disputes(replace(result, decisions=new))


def show_findings(result: Result) -> None:
    """An audit's likeliest errors, each with the better sense."""
    for decision in [d for d in result.ranked() if d.flag or d.contender][:_FINDINGS]:
        click.echo("\n".join(_block(decision)) + "\n")


def show_senses(result: Result) -> None:
    """A row a word, with its strongest chain."""
    rows = []
    for decision in result:
        if sense := decision.sense:
            chains = [f"↳ {chain.in_words()}" for chain in decision.candidates[0].chains[:1]]
            if (said := decision.item.judgement) and said.sense == sense.key:
                chains.append(f"↳ {said.model} (model-labelled): {said.reason or 'chose it'}")
            gloss = "\n".join([sense.gloss, *chains])
            rows.append(
                [decision.item.word, sense.name, sense.key, f"{decision.confidence:.2f}", gloss]
            )
        else:
            rows.append([decision.item.word, "", "", "", f"undecided: {decision.reason}"])
    show_table(["Word", "Sense", "Key", "Confidence", "Gloss"], rows)


def _block(decision: Decision) -> list[str]:
    item = decision.item
    verdict = f"{decision.status}"
    if decision.status is Status.UNDECIDED:
        verdict += f": {decision.reason}"
    elif decision.confidence is not None:
        verdict += f", confidence {decision.confidence:.2f}"
    if decision.too_close:
        verdict += ", too close to call"
    heading = click.style(plain(f"{item.id}  {item.lemma}#{item.pos}"), bold=True)
    lines = [f"{heading}  {verdict}", *_wrapped(_quote(item), "  ")]

    width = max(len(_names(c.sense)) for c in decision.shown)
    for candidate in decision.shown:
        chosen = candidate.sense in decision.senses
        mark = "✓" if chosen else "·" if candidate in decision.candidates else "?"
        names = _names(candidate.sense).ljust(width)
        score = "" if candidate.score is None else f"{candidate.score:6.2f}"
        backers = ", ".join(map(shown, candidate.annotators)) or "chosen by nobody"
        row = plain(f"  {mark} {names}  {score}  {backers}")
        lines += [click.style(row, fg="green" if chosen else None), *_support(candidate, chosen)]
        for name in (name for name in candidate.annotators if name in item.rationales):
            lines += _dimmed(item.rationales[name], f"      {plain(name)[:30]} says: ")
        if (
            candidate is decision.argued_for
            and not candidate.chains
            and (why := what_decided(decision))
        ):
            lines += _dimmed(why, "      ↳ ")
    if said := item.judgement:
        lines += _wrapped(f"{said.model} (model-labelled) chose {said.sense}. {said.reason}", "  ")
    return lines


def _names(sense: Sense) -> str:
    return "  ".join(dict.fromkeys([sense.key, sense.name]))


def _support(candidate: Candidate, chosen: bool) -> list[str]:
    lines = _wrapped(
        candidate.sense.gloss or "(not in the lexicon)" * (not candidate.sense.known), "      "
    )
    for example in candidate.sense.examples[:1]:
        lines += _dimmed(example, "      as in: ")
    for use in candidate.precedents[:1]:
        lines += _dimmed(_quote(use), f"      as at {plain(use.id)[:30]}: ")
    if telling := [f"{kind} {v:+.1f}" for kind, v in candidate.evidence.items() if abs(v) >= 0.05]:
        lines += _wrapped(", ".join(telling), "      evidence: ")
    # Chains to two senses of one word may read alike.
    for words in dict.fromkeys(c.in_words() for c in candidate.chains[: None if chosen else 1]):
        lines += _dimmed(words, "      ↳ ")
    return lines


def _dimmed(text: str, indent: str) -> list[str]:
    return [click.style(line, dim=True) for line in _wrapped(text, indent)]


def _quote(item: Target) -> str:
    text, token = item.sentence.text, item.token
    before, after = text[: token.start], text[token.end :]
    if len(before) > _AROUND:
        before = "… " + before[-_AROUND:].partition(" ")[2]
    if len(after) > _AROUND:
        after = after[:_AROUND].rpartition(" ")[0] + " …"
    return f"{before}[{item.word}]{after}"


def _wrapped(text: str, indent: str) -> list[str]:
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns, 120))
    return textwrap.wrap(
        plain(text), width, initial_indent=indent, subsequent_indent=" " * len(indent)
    )
