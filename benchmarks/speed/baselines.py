"""Three jobs, each beside the tool that would otherwise do it."""

import gc
from dataclasses import replace
from pathlib import Path
from statistics import median

import narrviz
from benchmarks.speed import measuring
from benchmarks.speed.measuring import Results, duration, scratch, timed
from narrviz.export.graphs import write_laid_out
from narrviz.flow.levels import Ladder
from narrviz.scenes.meanshift import sweep

# The bare pass: the text alone goes through the pipeline, which is loaded before the clock starts.
SPACY = """
import spacy, sys, time
nlp, text = spacy.load("en_core_web_sm"), open(sys.argv[1], encoding="utf-8").read()
start = time.perf_counter()
for _ in nlp.pipe(text.split("\\n\\n")):
    pass
print(time.perf_counter() - start)
"""
RUNS = 3


def _row(ours: float, theirs: float, tool: str) -> Results:
    return {
        "narrviz": duration(ours),
        "Baseline": f"{duration(theirs)}, {tool}",
        "Ratio": f"{ours / theirs:.2g}",
    }


def novel(path: Path) -> Results:
    ours, theirs = [], []
    for _ in range(RUNS):
        with scratch() as out:
            (text := out / "text.txt").write_text(narrviz.open(path).state.document.text, "utf-8")
            ours.append(measuring.narrviz("analyze", path, "-o", out).seconds)
            theirs.append(float(measuring.python("-c", SPACY, text).output))
    return _row(median(ours), median(theirs), "one `en_core_web_sm` pass")


def mean_shift(analysis: narrviz.Analysis) -> Results:
    """On the mentions of the entities that come up three times or more, as in the paper."""
    from sklearn.cluster import MeanShift

    recurring = analysis.mention_counts[analysis.mentions.entity] >= 3
    points, count = (
        analysis.document.positions(analysis.mentions.start[recurring]),
        len(analysis.scenes),
    )
    one_fit = MeanShift(bandwidth=len(analysis.document.words) / count / 2)
    theirs = timed(lambda: one_fit.fit(points[:, None]))
    tool = f"one scikit-learn fit of {len(points):,} points"
    return _row(timed(lambda: sweep(points, count)), theirs, tool)


def layout(analysis: narrviz.Analysis, vertices: int, with_dot: bool) -> Results:
    """Every tracked entity's path through the first vertices of the graph of sentences."""
    flow = analysis.flow
    assert len(flow.vertices) >= vertices
    ladder = Ladder(flow.vertices[:vertices], (), analysis.tracked, rows=30)
    gc.collect()  # or one that the analysis left due would fall into these few milliseconds
    ours = timed(lambda: list(ladder.levels[0]))
    if not with_dot:
        return {"narrviz": duration(ours)}
    edges = tuple(edge for edge in flow.edges if edge.target < vertices)
    part = replace(flow, vertices=flow.vertices[:vertices], edges=edges, structures=())
    with scratch() as out:
        theirs = timed(lambda: write_laid_out(replace(analysis, flow=part), out / "flow.svg", 600))
    return _row(ours, theirs, "Graphviz `dot`")


def measure(corpora: Path) -> dict[str, Results]:
    script = narrviz.open(corpora / "films" / "magnolia.txt", flow_level="sentences").analysis
    usual = narrviz.open(corpora / "films" / "good-will-hunting.txt").analysis
    return {
        "`narrviz analyze` on *Pride and Prejudice*, start to exit": novel(
            corpora / "novels" / "pride-and-prejudice.txt"
        ),
        "The whole mean-shift sweep on a feature script": mean_shift(usual),
        "Flow graph layout, 150 vertices": layout(script, 150, with_dot=True),
        "Flow graph layout, 2,000 vertices": layout(script, 2000, with_dot=False),
    }
