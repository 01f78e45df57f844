"""Draws the tables. A line is the median of the repeats, and a band their range."""

from __future__ import annotations

import bisect
import math
import statistics
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from . import counted
from .tables import Table, grouped, unit_of

Axes = Any
Colours = dict[str, str]
Samples = dict[float, list[float]]  # at each x, the y of each repeat

# Okabe and Ito's, which colour-blind readers can tell apart.
PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"]
GREY = "#666666"
STYLE = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "grid.color": "#E8E8E8",
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "lines.markersize": 4.5,
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
    "savefig.dpi": 150,
}
NOTES = {
    "mpirun": "Measured under mpirun",
    "sbatch": "Measured in Slurm jobs",
    "share by share": "Measured share by share: CPU time with set-up, no communication",
}
GOALS = {"bound": "Searching to a fixed bound", "solution": "Searching to the first solution"}


def literal(text: str) -> str:
    """Or else matplotlib reads a formula between two dollars, and hides a label such as `_a`."""
    return " " * text.startswith("_") + text.replace("$", r"\$")


def new_figure(rows: Table, title: str, width: float, height: float = 4) -> Figure:
    figure = Figure(figsize=(width, height))
    figure.suptitle(title, fontweight="bold")
    note = NOTES[rows[0]["measured"]] if "measured" in rows[0] else "Measured on one core"
    if (repeats := len({row["repeat"] for row in rows})) > 1:
        note += f". Median of {repeats} repeats"
    figure.supxlabel(f"{note}.", color=GREY, fontsize="small")
    return figure


def draw(axes: Axes, samples: Samples, label: str, color: str, **style: Any) -> None:
    xs = sorted(samples)
    medians = [statistics.median(samples[x]) for x in xs]
    axes.plot(xs, medians, label=literal(label), color=color, **style)


def shade(axes: Axes, samples: Samples, color: str, **style: Any) -> None:
    xs = sorted(samples)
    low, high = ([pick(samples[x]) for x in xs] for pick in (min, max))
    axes.fill_between(xs, low, high, color=color, alpha=0.15, linewidth=0, **style)


def cactus(rows: Table, colours: Colours) -> Figure:
    fewest, most = min(row["ranks"] for row in rows), max(row["ranks"] for row in rows)
    rows = [row for row in rows if row["ranks"] in (fewest, most)]
    trials = grouped(rows, itemgetter("search", "ranks", "repeat"))
    total = max(map(len, trials.values()))
    figure = new_figure(rows, f"Tasks solved, of {total:,}", 8, 4.5)
    axes = figure.subplots()
    end = max(row["seconds"] for row in rows)
    for (search, ranks), series in grouped(rows, itemgetter("search", "ranks")).items():
        repeats = [
            sorted(row["seconds"] for row in repeat if row["status"] == "solved")
            for repeat in grouped(series, itemgetter("repeat")).values()
        ]
        moments = {end}.union(*repeats)
        moments.add(0.99 * min(moments))
        samples: Samples = {x: [bisect.bisect(times, x) for times in repeats] for x in moments}
        solved = statistics.median(map(len, repeats))
        label = f"{search}, {counted(ranks, unit_of(rows))}: {solved:g}"
        dashes = "-" if ranks == most else (0, (3, 1.5))
        draw(axes, samples, label, colours[search], drawstyle="steps-post", linestyle=dashes)
        shade(axes, samples, colours[search], step="post")
    axes.set(xscale="log", xlabel="Seconds per task", ylabel="Tasks solved", ylim=(0, 1.03 * total))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def speed_up(rows: Table, colours: Colours) -> Figure:
    figure = new_figure(rows, GOALS[rows[0]["until"]], 9)
    left, right = figure.subplots(1, 2)
    counts, unit = sorted({row["ranks"] for row in rows}), unit_of(rows)
    ideal = [count / counts[0] for count in counts]
    left.plot(counts, ideal, ":", color=GREY, linewidth=1.2)
    right.axhline(1, linestyle=":", color=GREY, linewidth=1.2, label="ideal")
    for search, series in grouped(rows, itemgetter("search")).items():
        by_ranks = grouped(series, itemgetter("ranks"))
        last = statistics.median(row["speed_up"] for row in by_ranks[max(by_ranks)])
        tasks = counted(min(row["tasks"] for row in series), "task")
        seconds = statistics.median(row["seconds"] for row in by_ranks[min(by_ranks)])
        label = f"{search}: {last:.1f}\N{MULTIPLICATION SIGN} ({tasks}, from {seconds:.3g} s)"
        for axes, key in (left, "speed_up"), (right, "efficiency"):
            samples = {ranks: [row[key] for row in each] for ranks, each in by_ranks.items()}
            draw(axes, samples, label, colours[search], marker="o")
            shade(axes, samples, colours[search])
    for axes in left, right:
        axes.set_xscale("log", base=2)
        axes.set_xticks(counts, list(map(str, counts)))
        axes.set_xlabel(f"{unit.title()}s")
    left.set_yscale("log", base=2)
    left.yaxis.set_major_formatter("{x:g}\N{MULTIPLICATION SIGN}")
    left.set_ylabel(f"Speed-up over {counted(counts[0], unit)}")
    right.legend(loc="lower left", fontsize="small")
    right.set(ylabel="Efficiency", ylim=(0, 1.08 * max(row["efficiency"] for row in rows)))
    right.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def longest_task(rows: Table) -> Table:
    """A sum over tasks would hide their imbalance."""
    tasks = grouped(rows, itemgetter("ranks", "task", "repeat")).values()
    return max(tasks, key=lambda task: (task[0]["ranks"], sum(r["cpu_seconds"] for r in task)))


def load(rows: Table, colours: Colours) -> Figure:
    tasks = [longest_task(series) for series in grouped(rows, itemgetter("search")).values()]
    unit = unit_of(rows)
    title = f"Load per {unit}, on the longest task"
    figure = new_figure(tasks[0], title, max(3.6 * len(tasks), 6), 5)
    grid = figure.subplots(2, len(tasks), sharex="col", squeeze=False)
    for (top, bottom), task in zip(zip(*grid), tasks):
        search = task[0]["search"]
        for axes, key in (top, "cpu_seconds"), (bottom, "programs"):
            values = [row[key] for row in task]
            # Gaps between many bars would only shimmer.
            width = 0.8 if len(values) <= 32 else 1
            axes.bar(range(len(values)), values, width, color=colours[search])
            mean, largest = statistics.mean(values), max(values) or 1
            axes.axhline(mean, color="black", linestyle=":", linewidth=1.2)
            note = f"mean over largest: {mean / largest:.2f}"
            axes.text(0.98, 0.97, note, transform=axes.transAxes, ha="right", va="top", color=GREY)
            axes.set(ylim=(0, 1.22 * largest), xlim=(-0.6, len(values) - 0.4))
            axes.grid(False)
        top.set_title(literal(f"{search}\non {task[0]['task'][:36]}"))
        bottom.set_xlabel(unit.title())
        bottom.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 8]))
        bottom.yaxis.set_major_formatter(EngFormatter())
    grid[0][0].set_ylabel("CPU seconds")
    grid[1][0].set_ylabel("Programs")
    figure.align_ylabels()
    return figure


def resample(curves: list[Table], key: str) -> Samples:
    """Every curve at the points of all, until the first of them ends."""
    lines = [[(row[key], row["probability"]) for row in curve if row[key]] for curve in curves]
    if not all(lines):
        return {}
    end = min(line[-1][0] for line in lines)

    def height(line: list[tuple[float, float]], x: float) -> float:
        if x < line[0][0]:
            return 0
        index = bisect.bisect_left(line, (x, -math.inf))
        (x0, y0), (x1, y1) = line[max(index - 1, 0)], line[index]
        return y1 if x1 == x else y0 + (y1 - y0) * (x - x0) / (x1 - x0)

    xs = {x for line in lines for x, _ in line if x <= end}
    return {x: [height(line, x) for line in lines] for x in xs}


def probability(rows: Table, colours: Colours) -> Figure:
    figure = new_figure(rows, "Cumulative probability of the programs tried", 10, 4.2)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, key in zip(panels, ("programs", "seconds")):
        for index, (search, series) in enumerate(grouped(rows, itemgetter("search")).items()):
            curves = list(grouped(series, itemgetter("repeat")).values())
            # Searches in the same order have the same curve, and dashes let both show.
            dashes = (0, (3, 2)) if index % 2 else "-"
            draw(axes, resample(curves, key), search, colours[search], linestyle=dashes)
        axes.set(xscale="log", xlabel=key.title())
    panels[0].set(ylabel="Cumulative probability")
    panels[1].legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def figures(tables: dict[str, Table]) -> Iterator[tuple[str, Figure]]:
    searches = grouped(next(iter(tables.values())), itemgetter("search"))
    colours = {search: PALETTE[index % len(PALETTE)] for index, search in enumerate(searches)}
    if "probability" in tables:
        yield "probability", probability(tables["probability"], colours)
        return
    if any(row["status"] == "solved" for row in tables["tasks"]):
        yield "cactus", cactus(tables["tasks"], colours)
    for until, rows in grouped(tables["speed-up"], itemgetter("until")).items():
        yield f"speed-up-to-{until}", speed_up(rows, colours)
    if any(row["rank"] > 0 for row in tables["load"]):
        yield "load", load(tables["load"], colours)


def write_plots(folder: Path, tables: dict[str, Table]) -> Iterator[Path]:
    # A plot that today's tables do not call for must not stay from an earlier report.
    for name in ("cactus", "load", *(f"speed-up-to-{until}" for until in GOALS)):
        for suffix in "png", "pdf":
            (folder / f"{name}.{suffix}").unlink(missing_ok=True)
    with matplotlib.rc_context(STYLE):
        for name, figure in figures(tables):
            for suffix in "png", "pdf":
                figure.savefig(folder / f"{name}.{suffix}")
                yield folder / f"{name}.{suffix}"
