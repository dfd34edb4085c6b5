"""The audit, and a replayed language model as judge, against lexEN's corrected gold."""

import os
import zipfile
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import ssi
from chat_server import chat_server, replaying
from common import EIGHT, SEMCOR, SYSTEMS, gold, panel
from experiments import DOCS, Lab, Report, read_keys, with_gold
from panels import with_llms
from ssi.evaluation.plots import svg
from ssi_loader import connect

LIMITS = (0, 50, 100, 200, 1000)
# The SemCor tags that the 2008 paper's Table 9 calls wrong.
TABLE_9 = [
    *("torrent%1:19:01::", "slave%1:18:00::", "cultivate%2:36:00::"),
    *("fruitfulness%1:07:00::", "instrumentation%1:04:00::", "guide%2:38:00::"),
]


def audits(lab: Lab) -> dict[str, Any]:
    found = {}
    corrected = read_keys(gold("lexen"))
    for corpus in "senseval2", "senseval3":
        tags, text = read_keys(gold(corpus)), panel(corpus)[0]
        wrong = {i: set(tags[i]).isdisjoint(corrected[i]) for i in tags if i in corrected}
        eight = panel(corpus, *EIGHT)[1:]
        beliefs = lab.records("--corpus", text, command="disambiguate")
        votes = lab.records(text, *eight, "--method", "majority")
        rankings = {
            "alone": [r["item"] for r in lab.records(text, gold(corpus), command="audit")],
            "alone, cleanlab": _cleanlab(beliefs, tags),
            "eight": [r["item"] for r in lab.records(text, gold(corpus), *eight, command="audit")],
            "eight, cleanlab": _cleanlab(votes, tags),
        }
        found[corpus] = {"kept": len(wrong), "wrong": sum(wrong.values())} | {
            name: sum([wrong[item] for item in ranked if item in wrong][:100])
            for name, ranked in rankings.items()
        }
    with zipfile.ZipFile(SEMCOR) as archive:
        biography = archive.extract("semcor/brown2/tagfiles/br-e22.xml", lab.folder)
    records = lab.records(biography, command="audit")
    ranks = [min(r["rank"] for r in records if r["sense"] == tag) for tag in TABLE_9]
    return {"audits": found, "table_9": {"tags": len(records), "ranks": sorted(ranks)}}


def _cleanlab(records: list[Report], tags: dict[str, list[str]]) -> list[str]:
    """Items by cleanlab's label quality. An item's classes are its tag, and then the other senses."""
    from cleanlab.rank import get_label_quality_scores

    chances = np.zeros((len(records), 1 + max(len(r["candidates"]) for r in records)))
    for row, record in zip(chances, records, strict=True):
        for place, c in enumerate(record["candidates"], start=1):
            share = len(c["annotators"]) or (1 if c["score"] is None else c["score"])
            row[0 if c["sense"] in tags[record["item"]] else place] += share
        row[0] += not row.any()
    chances /= chances.sum(axis=1, keepdims=True)
    quality = get_label_quality_scores(np.zeros(len(records), int), chances)
    return [records[k]["item"] for k in np.argsort(quality, kind="stable")]


def judged(lab: Lab) -> dict[str, Any]:
    folder = with_llms(lab, "senseval3")
    with connect() as graph:
        recorded = ssi.Engine(graph).panel(ssi.read(*panel(folder, "llm2")))
    files, curves = with_gold(folder, *SYSTEMS), {}
    with chat_server(replaying(recorded)) as (address, _):
        os.environ.update(OPENAI_BASE_URL=address, OPENAI_API_KEY="")
        for name, options in ("with", []), ("without", ["--without", "syntagnet"]):
            judge = ["--judge", "llm2-replayed", *options, "--judge-limit"]
            curves[name] = [lab.evaluate(files, "combined majority", *judge, n) for n in LIMITS]
    figure = Figure((7, 3.6), layout="constrained")
    axes, plain = figure.subplots(), curves["with"][0]["all"]
    for name, reports in curves.items():
        asked = [sum(r["signatures"]["combined"].get("judge", {}).values()) for r in reports]
        shares = [100 * count / plain["combined"]["items"] for count in asked]
        accuracy = [report["all"]["combined"]["recall"] for report in reports]
        axes.plot(shares, accuracy, marker="o", label=f"{name} SyntagNet")
    for name, style in ("oracle", ":"), ("majority", "--"):
        axes.axhline(plain[name]["recall"], color="grey", linestyle=style, label=name)
    axes.set(xlabel="Items asked, least confident first (%)", ylabel="Accuracy on all items (%)")
    axes.set(title="Three systems, and a replayed language model as judge")
    (DOCS / "judge.svg").write_text(svg(figure))
    return {"judged": curves}
