"""A report on agreement, as tables to read."""

from collections.abc import Iterator
from typing import Any

from ssi.evaluation.tables import Table, figure
from ssi.targets.judgements import shown

_COEFFICIENTS = {
    "cohen_kappa": "Cohen's κ",
    "fleiss_kappa": "Fleiss' κ",
    "krippendorff_alpha": "Krippendorff's α",
}


def agreement_tables(report: dict[str, Any], most: int) -> Iterator[Table]:
    """Long lists are cut to the `most` rows with the most disputes."""

    def table(title: str, counts: list[str], rows: dict[str, dict[str, Any]]) -> Table:
        listed = dict(sorted(rows.items(), key=lambda row: -row[1].get("disputes", 0))[:most])
        kinds = [kind for kind in _COEFFICIENTS if any(kind in row for row in listed.values())]
        why = {row[kind]["why_undefined"] for row in listed.values() for kind in kinds} - {None}
        return Table(
            title + (f" ({len(listed)} of {len(rows):,})" if len(listed) < len(rows) else ""),
            [
                "",
                *map(str.capitalize, counts),
                "Pairwise %",
                *map(_COEFFICIENTS.__getitem__, kinds),
            ],
            [
                [name, *(f"{row[count]:,}" for count in counts), figure(row["pairwise"])]
                + [figure(row[kind]["value"], 3) for kind in kinds]
                for name, row in listed.items()
            ],
            f"– is undefined: {'; or '.join(sorted(why))}." if why else "",
        )

    counts = ["items", "disputes", "missing"]
    overall = table("Overall", counts, {"all": report["overall"]})
    yield overall._replace(note=f"{report.get('sample', '')} {overall.note}".strip())
    each = {shown(name): row for name, row in report["by_annotator"].items()}
    yield table("Each annotator against the others", ["answered", "missing"], each)
    rated = sorted(
        report["ratings"].items(), key=lambda r: (not r[1]["careless"], r[1]["accuracy"])
    )
    yield Table(
        "Ratings, the weakest first" + (f" ({most} of {len(rated):,})" * (len(rated) > most)),
        ["", "Answers", "Accuracy %", "95% interval", "Looks careless"],
        [
            [shown(name), f"{r['items']:,}", *_percentages(r), r["careless"]]
            for name, r in rated[:most]
        ],
        "Estimated without gold, from the other annotators and the context.",
    )
    if len(report["annotators"]) > 2:
        pairs = {", ".join(map(shown, pair["annotators"])): pair for pair in report["by_pair"]}
        yield table("By pair", ["items"], pairs)
    for kind, title in ("pos", "part of speech"), ("document", "document"), ("word", "word"):
        yield table(f"By {title}", counts, report[f"by_{kind}"])
    rows = [[f"{k}", f"{n:,}", f"{k * n:,}"] for k, n in report["disputes_a_sentence"].items()]
    yield Table("Disputes a sentence", ["Disputes", "Sentences", "Instances"], rows)
    confused = [
        [
            f"{pair['times']:,}",
            "\n".join(pair["senses"]),
            "\n".join(g[:70] for g in pair["glosses"]),
        ]
        for pair in report["confused"][:most]
    ]
    yield Table("Most often confused", ["Times", "Senses", "Glosses"], confused)


def _percentages(rating: dict[str, Any]) -> list[str]:
    accuracy, low, high = (figure(100 * rating[name], 0) for name in ("accuracy", "low", "high"))
    return [accuracy, f"{low}–{high}"]
