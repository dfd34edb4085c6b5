"""The plots of the reports, as SVG."""

import io
import warnings
from collections.abc import Collection, Mapping
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ssi.evaluation.intervals import Estimate
from ssi.methods import BASELINES, METHODS

# Okabe and Ito's colours, which the colour-blind can tell apart.
_PALETTE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#888888"]


def coverage_plot(report: dict[str, Any]) -> str:
    figure = Figure((8, 4), layout="constrained")
    axes = figure.subplots()
    for name, found in report["confidence"].items():
        points = ([point[axis] for point in found["curve"]] for axis in ("coverage", "precision"))
        axes.plot(*points, **_style(name, report))
    axes.set(xlabel="Disputes settled, most confident first (%)", ylabel="Precision (%)")
    axes.set(title="Precision against coverage", xlim=(0, 100))
    return svg(figure)


def degree_plot(report: dict[str, Any], methods: Collection[str] = ()) -> str:
    """The paper's Figure 5."""
    bands = report["disputes_by_degree"]
    own = [name for name in report["signatures"] if name not in BASELINES]
    figure = Figure((8, 4), layout="constrained")
    for axes, measure in zip(
        figure.subplots(1, 2, sharey=True), ("precision", "recall"), strict=True
    ):
        for name in methods or own or report["signatures"]:
            figures = [band[name][measure] for band in bands.values()]
            axes.plot(list(bands), figures, marker="o", markersize=4, **_style(name, report))
        axes.set(title=f"{measure.capitalize()} (%)", xlabel="Degree of the right sense")
        axes.set(ylim=(0, 102))
        axes.tick_params(axis="x", labelrotation=60, labelsize=8)
    return svg(figure)


def interval_plot(estimates: Mapping[str, Estimate], measure: str) -> str:
    figure, axes = _by_name(estimates, measure)
    for row, (value, low, high) in enumerate(estimates.values()):
        axes.plot([low, high], [row, row], color=_PALETTE[5], linewidth=2.5)
        axes.plot([value], [row], "o", color=_PALETTE[0], markersize=5, clip_on=False)
    axes.set_xlim(0, 100)
    return svg(figure)


def bar_plot(counts: Mapping[str, int], measure: str) -> str:
    figure, axes = _by_name(counts, measure)
    axes.bar_label(axes.barh(range(len(counts)), counts.values(), color=_PALETTE[0]), padding=3)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return svg(figure)


def progress_plot(done: Mapping[str, tuple[int, int]]) -> str:
    """For each name, so many of so many."""
    figure, axes = _by_name(done, "Tasks answered")
    answered, due = zip(*done.values(), strict=True)
    bars = axes.barh(range(len(done)), due, color="#d9dee5")
    axes.barh(range(len(done)), answered, color=_PALETTE[0])
    axes.bar_label(bars, [f"{a:,} of {b:,}" for a, b in done.values()], padding=3)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return svg(figure)


def forecast_plot(forecast: Mapping[str, Any]) -> str:
    figure = Figure((8, 3), layout="constrained")
    axes = figure.subplots()
    for name, colour in ("answers", _PALETTE[0]), ("reviews", _PALETTE[1]):
        counts = [0, *(point["count"] for point in forecast[name])]
        left = [forecast["errors"] - each for each in (0, *(p["mended"] for p in forecast[name]))]
        axes.plot(counts, left, marker="o", markersize=3, color=colour, label=f"More {name}")
    axes.set(xlabel="Answers or reviews, the most useful first", ylabel="Errors expected")
    axes.set(xlim=(0, forecast["items"]), ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return svg(figure)


def _by_name(names: Collection[str], measure: str) -> tuple[Figure, Any]:
    figure = Figure((8, 0.7 + 0.24 * len(names)), layout="constrained")
    axes = figure.subplots()
    labels = ["".join(filter(str.isprintable, name))[:44] for name in names]
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set(xlabel=measure, ylim=(len(labels) - 0.4, -0.6), axisbelow=True)
    return figure, axes


def _style(name: str, report: dict[str, Any]) -> dict[str, Any]:
    order = [method for method in METHODS if method in report["signatures"]]
    colour = _PALETTE[order.index(name) % len(_PALETTE)]
    return {"label": name, "color": colour, "linestyle": "--" if name in BASELINES else "-"}


def svg(figure: Figure) -> str:
    for axes in figure.axes:
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    if (legend := figure.axes[0].get_legend_handles_labels())[0]:
        figure.legend(*legend, loc="outside right upper", frameon=False)
    text = io.StringIO()
    with (
        matplotlib.rc_context({"svg.hashsalt": "ssi", "svg.fonttype": "none"}),
        warnings.catch_warnings(action="ignore"),  # of letters that the browser's fonts will have
    ):
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()[text.getvalue().index("<svg") :]
