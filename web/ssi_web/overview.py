"""What a project's lead sees: what to do next, the annotators' progress, agreement and ratings."""

from typing import Any

from ssi import Result
from ssi.corpus.item import Item
from ssi.corpus.sample import sample_notice
from ssi.corpus.summary import overruling
from ssi.engine.final import needs_second_opinion
from ssi.engine.forecast import forecast_of
from ssi.evaluation.intervals import accuracy_of, agreement_intervals
from ssi.methods.combined.prospects import Prospects
from ssi.project.status import batches_of, budget_of
from ssi.targets.judgements import shown

_MOST_PLOTTED = 30


def overview_of(result: Result, prospects: Prospects) -> dict[str, Any]:
    """Each plot comes with the same in words."""
    from ssi.evaluation.plots import forecast_plot, interval_plot, progress_plot

    items, batches = list(result.panel.items()), batches_of(result.panel)
    share = result.panel.rules.second_opinion_share
    done: dict[str, tuple[int, int]] = {}
    for name, own in (each for batch in batches for each in batch["annotators"].items()):
        answered, due = done.get(shown(name), (0, 0))
        done[shown(name)] = answered + own["answered"], due + own["answered"] + own["outstanding"]
    done = {name: each for name, each in done.items() if each[1]}
    done = dict(sorted(done.items(), key=lambda each: each[1][0] - each[1][1])[:_MOST_PLOTTED])
    groups: dict[str, list[Item]] = {batch["name"] or "no batch": [] for batch in batches}
    for item in items:
        groups[item.batch or "no batch"].append(item)
    agreement = {name: agreement_intervals(own)[0] for name, own in groups.items()}
    agreement = {name: each for name, each in agreement.items() if each.value is not None}
    ratings = {
        shown(name): accuracy_of(each)
        for name, each in list((result.measures.ratings if result.measures else {}).items())[
            :_MOST_PLOTTED
        ]
        if each.disputes
    }
    plots = []
    if forecast := forecast_of(result.panel, prospects):
        svg, words = forecast_plot(forecast), "The errors left after more answers, or after reviews"
        plots.append(
            {"title": "What to do next", "svg": svg, "words": words, "note": forecast["text"]}
        )
    if done:
        words = "; ".join(f"{name}: {a:,} of {b:,}" for name, (a, b) in done.items())
        svg, note = progress_plot(done), (budget_of(result.panel) or {}).get("text", "")
        plots.append({"title": "Tasks answered", "svg": svg, "words": words, "note": note})
    estimates = (
        ("Pairwise agreement", agreement, sample_notice(items)),
        ("Estimated accuracy", ratings, ""),
    )
    for title, found, note in estimates:
        words = "; ".join(f"{name}: {each.value:.0f}%" for name, each in found.items())
        if found:
            svg = interval_plot(found, f"{title}, with its 95% interval (%)")
            plots.append({"title": title, "svg": svg, "words": words, "note": note})
    return {
        "plots": plots,
        "disputes": sum(item.disputed and not (item.review or item.reopened) for item in items),
        "twice": share,
        "due": sum(needs_second_opinion(item, share) for item in items),
        "warnings": [*result.panel.warnings(), *(overruling(i) for i in items if i.overruled)],
        "reopened": sum(bool(item.reopened) for item in items),
    }
