"""Write docs/results.md and its plot: the default method, from `results.md.jinja`.

SSI_DATA=folder uv run --group benchmark python benchmarks/results.py [WORK_FOLDER]
"""

import json
import random
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

import floor
import ssi
from common import DATA, EIGHT, SYSTEMS, gold, panel
from crowds import CROWDS, leaders
from experiments import LLMS, WSBEST, Lab, Report, read_keys, with_gold, write_keys, write_page
from panels import lexical_samples, rotating_pairs, with_llms
from second_opinions import audits, judged
from ssi.support.home import cache_folder
from ssi_loader import connect

EVIDENCE = [
    *("votes", "chains", "nearby-sentences", "untagged-words", "discourse", "gloss-similarity"),
    *("precedents", "frequency", "syntagnet"),
]
DRAWS = 5
MODELS = ("DawidSkene", "MACE")
KNOWN = 100


def compared(lab: Lab, *given: Any) -> Report:
    return lab.evaluate(with_gold(*given), "combined majority", flags=True) | {
        model: lab.crowd_kit(model, panel(*given), gold(given[0]))["all"] for model in MODELS
    }


def systems(lab: Lab) -> dict[str, Any]:
    mixed, samples = with_llms(lab, "senseval3"), lexical_samples(lab, "semeval")
    both = lab.joined("senseval3+semeval", "senseval3", "semeval")
    equal: dict[str, tuple[Any, ...]] = {
        "`senseval2`: smu, antwerp, sinequa (tuning)": ("senseval2", "smu", "antwerp", "sinequa"),
        "`senseval3`: esc, bem, ewiser": ("senseval3", *SYSTEMS),
        "`semeval`: the same": ("semeval", *SYSTEMS),
        "Both: the same": (both, *SYSTEMS),
        "Both: bem, ewiser": (both, "bem", "ewiser"),
        "`lexen`: three LLM runs": (lab.lexen(), *LLMS),
    }
    others: dict[str, tuple[Any, ...]] = {
        "Mixed: llm2, esc, bem": (mixed, "llm2", "esc", "bem"),
        "Mixed: llm2, esc": (mixed, "llm2", "esc"),
        "Mixed: llm2 and eight systems": (mixed, "llm2", *EIGHT),
        "Rare senses: esc, bem, ewiser": (samples["rare"], *SYSTEMS),
        "First senses: the same": (samples["first"], *SYSTEMS),
        "Half of each: the same": (samples["half"], *SYSTEMS),
    }
    panels = {name: compared(lab, *given) for name, given in (equal | others).items()}
    for name, given in (equal | others).items():
        panels[name]["alone"] = lab.evaluate(
            with_gold(*given), "combined", "--without", "syntagnet"
        )
    apart = [r["confidence"]["combined"] for name, r in panels.items() if name != "Both: the same"]
    gaps = map(sum, zip(*(each["calibration_gaps"] for each in apart), strict=True))
    taught = {name: (equal | others)[name] for name in [*list(equal)[1:2], *list(others)[:3]]}
    tuning = with_gold(*next(iter(equal.values())))
    return {
        "unseen": lab.without("senseval2").evaluate(tuning, "combined"),
        "longer": {
            name: lab.evaluate(with_gold(*given), "combined", "--max-length", 3)
            for name, given in equal.items()
        },
        "panels": panels,
        "pooled_error": sum(map(abs, gaps)) / sum(each["settled"] for each in apart),
        "learning": {name: lab.learning(*given) for name, given in taught.items()},
        "ablation": {
            name: lab.evaluate(with_gold("senseval3", *SYSTEMS), "combined", "--without", name)
            for name in EVIDENCE
        },
    }


def crowds(lab: Lab) -> dict[str, Any]:
    """The panels of `people/`, each under the weights that were fitted without it."""
    found = {}
    for name in "artifact", "container", "location", "masc", "masc-nine", "german":
        folder, own = DATA / "people" / name, lab.without(name.removesuffix("-nine"))
        bare, right = [folder / "annotations.csv", "--lexicon", "none"], folder / "gold.key.txt"
        rivals = {model: lab.crowd_kit(model, bare, right)["disputes"] for model in MODELS}
        voted = lab.records(*bare, "--method", "majority")
        rivals["majority"] = majority(voted, read_keys(right))
        items = [record["item"] for record in voted]
        disputes = [record["item"] for record in voted if record["status"] == "adjudicated"]
        inputs = {f"`{name}`": bare}
        for file in folder.glob("inventory.csv"):
            inputs[f"`{name}`, with its inventory"] = [*bare, "--inventory", file]
        for title, files in inputs.items():
            found[title] = own.evaluate([*files, "--gold", right], "combined", flags=True) | rivals
            found[title]["taught"] = [
                taught_gap(own, files, right, some) if len(some) > 2 * KNOWN else None
                for some in (items, disputes)
            ]
    return {"crowds": found}


def majority(records: list[Report], right: dict[str, list[str]]) -> float:
    """Its accuracy on disputes, where a tie counts as a draw."""

    def credit(record: Report) -> float:
        votes = {c["sense"]: len(c["annotators"]) for c in record["candidates"]}
        return fmean(s in right[record["item"]] for s in leaders(votes))

    return 100 * fmean(credit(r) for r in records if r["status"] == "adjudicated")


def taught_gap(lab: Lab, files: list[Any], right: Path, items: list[str]) -> float:
    """How far mean confidence is from precision on the rest, once some random answers are known."""
    keys, gaps = read_keys(right), []
    for seed in range(DRAWS):
        lessons = lab.folder / f"{right.parent.name}-{len(items)}-{seed}.key.txt"
        write_keys(lessons, {i: keys[i] for i in random.Random(seed).sample(items, KNOWN)})
        options = "--learn-from", lessons
        report = lab.evaluate([*files, "--gold", right], "combined", *options, flags=True)
        found = report["confidence"]["combined"]
        gaps.append(abs(found["mean_confidence"] - found["precision"]))
    return fmean(gaps)


def simulated_crowds(lab: Lab) -> dict[str, Any]:
    if not (saved := lab.folder / "floor.json").exists():
        gains = {name: [floor.gain(name, *each) for each in floor.SEEDS.items()] for name in CROWDS}
        with connect() as graph:
            engine = ssi.Engine(graph, ssi.Settings(cache=cache_folder(), chains=False))
            for name, without in product(CROWDS, [[], ["syntagnet"], ["chains"]]):
                own = engine.using(without=["flags", *without])
                gains[name].append(floor.gain_on_text(own, gold("senseval2").parent, name, 800))
        saved.write_text(json.dumps(gains))
    return {"floor": json.loads(saved.read_text()), "seeds": floor.SEEDS}


def people(lab: Lab) -> dict[str, Any]:
    unseen = lab.without("wsbest")
    draws = [compared(unseen, *rotating_pairs(lab, seed)) for seed in range(DRAWS)]
    rotating = {name: fmean(draw[name] for draw in draws) for name in MODELS}
    for name in "majority", "combined", "oracle":
        rotating[name] = fmean(draw["all"][name]["recall"] for draw in draws)
    return {
        "people": {
            name: (unseen if WSBEST in files else lab).evaluate(
                files, "combined chance first-sense", flags=True
            )
            for name, files in lab.people().items()
        },
        "rotating": rotating,
        "triples": unseen.evaluate([WSBEST], "combined majority", "--size", 3),
    }


def reasons(lab: Lab) -> dict[str, Any]:
    """What is shown beside the decisions, and how many errors are expected among the agreed items."""
    corpora = "senseval3", "semeval"
    right = {item: keys for name in corpora for item, keys in read_keys(gold(name)).items()}
    records = [record for name in corpora for record in lab.records(*panel(name, *SYSTEMS))]
    disputes = [record for record in records if record["status"] == "adjudicated"]
    agreed = [record for record in records if record["status"] == "agreed"]

    def is_right(record: Report, candidate: Report | None) -> bool:
        return bool(candidate and candidate["sense"] in right[record["item"]])

    outsiders = [(r, r["flag"] or r["contender"]) for r in disputes]
    shown = [(r, c) for r, outsider in outsiders for c in [*r["candidates"], outsider] if c]
    chains = [is_right(r, c) for r, c in shown for _ in c["chains"]]
    return {
        "reasons": {
            "chains": len(chains),
            "chains_right": 100 * fmean(chains),
            "explained": len({r["item"] for r, c in shown if c["chains"]}),
            "disputes": len(disputes),
            "outside": sum(not any(is_right(r, c) for c in r["candidates"]) for r in disputes),
            "named": sum(bool(outsider) for _, outsider in outsiders),
            "found": sum(is_right(*both) for both in outsiders),
            "flags": sum(bool(record["flag"]) for record in records),
            "flags_right": sum(is_right(record, record["flag"]) for record in records),
        },
        "agreed": {
            "count": len(agreed),
            "expected": round(sum(1 - record["confidence"] for record in agreed)),
            "errors": sum(not is_right(record, record) for record in agreed),
        },
    }


def disambiguation(lab: Lab) -> dict[str, Any]:
    found = {}
    for name in "senseval3", "semeval":
        found[name] = lab.evaluate(with_gold(name), "combined first-sense")["all"]
        answers = panel(name, "syntagrank")[1]
        found[name]["syntagrank"] = json.loads(lab.ssi("score", gold(name), answers, "--json"))
    return {"disambiguation": found}


def simulated(lab: Lab) -> dict[str, Any]:
    rivals = lab.rivals().items()
    return {
        "simulated": {name: lab.evaluate(files, "combined first-sense") for name, files in rivals}
    }


if __name__ == "__main__":
    parts = crowds, people, simulated_crowds, systems, reasons, audits, judged
    write_page("results.md", *parts, disambiguation, simulated)
