"""The first paper's comparison, on labelled films, plays and a novel. Prints Markdown tables.

The default method's weights are fitted anew for each work, without it.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize

from benchmarks.random_edits import EDITS, Aim
from narrviz import plot
from narrviz.evaluation.lines import adjusted_rand_index
from narrviz.evaluation.scores import score
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.corrections import Pin
from narrviz.model.document import Span
from narrviz.model.entities import EntityType, Origin
from narrviz.model.errors import NarrvizError
from narrviz.model.plot import Assignment, LineEntry, Plot, PlotParameters, StoryLine
from narrviz.plot.main_plots import by_personality
from narrviz.plot.outline import Part
from narrviz.plot.vectors import shares
from narrviz.plot.weights import Weights
from narrviz.project import Project
from training.story_lines import Work, arguments, fit, load

Scores = dict[str, float]
Method = Callable[[Work], Scores]
Correction = Callable[[Project, Aim], object]

COLUMNS = {
    "ari": "ARI",
    "line_precision": "Precision",
    "line_recall": "Recall",
    "line_f1": "F1",
    "main_plot": "Main plot",
    "lines": "Lines",
}
SWITCHES = {"I": "use_importance", "L": "use_speech_length", "A": "use_activeness"}
SUBPLOT_COLUMNS = {"right": "Rightly taken", "wrong": "Wrongly taken", "lost": "Lines lost"}
STEADINESS_COLUMNS = {"tries": "Tries", "recounted": "Number of lines changed", "ari": "ARI"}
FORMATS = {"lines": ".1f", "tries": ".0f", "recounted": ".0%"}
PIN_DRAWS = 5
CORRECTION_DRAWS = 12
MINOR = slice(10, 30)  # of the characters, ranked by their mentions
SMALL = 0.2  # a subplot has less than this share of the scenes


def labelled(work: Work) -> Plot:
    assert work.reference.plot
    return work.reference.plot


def judge(work: Work, found: Plot) -> Scores:
    lines = sum(bool(line.scenes) for line in found.lines)
    return score(replace(work.analysis, plot=found), work.reference) | {"lines": lines}


def find(
    work: Work,
    parameters: PlotParameters,
    weights: Weights | None = None,
    entries: tuple[LineEntry, ...] = (),
    pins: tuple[Pin, ...] = (),
) -> Plot:
    seen = work.analysis
    features = plot.measure_features(seen.networks, len(seen.scenes), parameters)
    material = plot.Material(
        seen.document,
        seen.reading,
        seen.annotation,
        seen.scenes,
        seen.tracked,
        seen.networks,
        features,
    )
    chosen = replace(seen.state.parameters, plot=parameters)
    state = replace(seen.state, parameters=chosen, lines=entries, corrections=pins)
    return plot.find_story_lines(material, state, weights)


def pin_to_new_lines(
    work: Work, weights: Weights, lines: Iterable[Sequence[int]]
) -> tuple[Plot, list[str]]:
    """The plot with each list of labelled scenes pinned to a new line, and those lines' ids."""
    entries = find(work, PlotParameters(), weights).entries
    pins, ids = [], []
    for number, scenes in enumerate(lines):
        entries += (plot.new_line(entries, str(number)),)
        ids.append(entries[-1].id)
        for scene in (work.reference.scenes[index] for index in scenes):
            middle = (scene.start + scene.end) // 2
            pins.append(Pin(Span(middle, middle + 1), ids[-1]))
    return find(work, PlotParameters(), weights, entries, tuple(pins)), ids


def subplots(work: Work, weights: Weights, count: int, seed: int) -> Scores | None:
    """Pin one to three scenes of some small labelled lines to new lines, and see what follows."""
    chance, lines = random.Random(seed), labelled(work).lines
    limit = SMALL * len(work.reference.scenes)
    small = [n for n, line in enumerate(lines) if not line.main and 0 < len(line.scenes) < limit]
    if len(small) < count:
        return None
    chosen = chance.sample(small, count)
    drawn = [
        chance.sample(lines[n].scenes, min(chance.randint(1, 3), len(lines[n].scenes)))
        for n in chosen
    ]
    found, ids = pin_to_new_lines(work, weights, drawn)
    meant = dict(zip(ids, chosen, strict=True))
    taken = [
        meant[line.id] == work.labels[scene]
        for line in found.lines
        for scene in line.scenes
        if line.id in meant and found.assignments[scene].origin is Origin.GUESSED
    ]
    lost = len(found.entries) - len(found.lines)
    return {"right": sum(taken), "wrong": len(taken) - sum(taken), "lost": lost}


def pinned(work: Work, weights: Weights, each: int, seed: int) -> Scores:
    """Pin some scenes of each labelled line to a new line, and score the other scenes."""
    chance, reference, lines = random.Random(seed), work.reference, labelled(work).lines
    drawn = [chance.sample(line.scenes, min(each, len(line.scenes))) for line in lines]
    found, _ = pin_to_new_lines(work, weights, drawn)
    pins = set().union(*drawn)
    rest = [scene for scene in range(len(reference.scenes)) if scene not in pins]
    unpinned = replace(
        reference,
        scenes=tuple(reference.scenes[scene] for scene in rest),
        plot=Plot(labelled(work).lines, tuple(labelled(work).assignments[s] for s in rest)),
    )
    return judge(replace(work, reference=unpinned), found)


def merge_minor(project: Project, aim: Aim) -> None:
    seen = project.analysis
    ranked = (seen.entities[n] for n in np.argsort(-seen.mention_counts, stable=True))
    actors = [entity.id for entity in ranked if entity.type is EntityType.ACTOR]
    project.merge_entities(*aim.chance.sample(actors[MINOR], 2))


CORRECTIONS: dict[str, Correction] = {
    "Two minor characters merged": merge_minor,
    "One speaker changed": EDITS["set speaker"],
    "One boundary moved": EDITS["move boundary"],
}


def upsets(work: Work, weights: Weights, correct: Correction) -> Iterator[Scores]:
    """For each seeded correction that takes effect, how the lines compare with those before it."""

    def lines(of: Work) -> list[int]:
        found = find(of, PlotParameters(), weights).assignments
        return [found[scene].line for scene in of.outline.scenes_at(work.outline.middles)]

    before, project = lines(work), Project(work.analysis.state, work.analysis.reading)
    for seed in range(CORRECTION_DRAWS):
        seen = project.analysis
        with suppress(NarrvizError):
            correct(project, Aim(seen, random.Random(f"{seen.document.title} {seed}")))
        if project.history.undo_label:
            after = lines(replace(work, analysis=project.analysis))
            recounted = len(set(before)) != len(set(after))
            yield {"recounted": recounted, "ari": adjusted_rand_index(before, after)}
            project.undo()


def steadiness(held_out: Mapping[Work, Weights], correct: Correction) -> Scores:
    rows = [row for work, weights in held_out.items() for row in upsets(work, weights, correct)]
    return {"tries": len(rows)} | mean(rows, ("recounted", "ari"))


def switched_on(letters: Iterable[str]) -> PlotParameters:
    on = {name: letter in letters for letter, name in SWITCHES.items()}
    return PlotParameters(story_line_method="personality", **on)


def published(parameters: PlotParameters, work: Work) -> Scores:
    return judge(work, find(work, parameters))


def given_count(
    sort: Callable[[Work, int], IntArray], parameters: PlotParameters, work: Work
) -> Scores:
    """Score a sorting into the labelled number of lines, with main plots by the paper's rule."""
    labels = sort(work, len(labelled(work).lines))
    main = by_personality(work.analysis.networks, work.analysis.features, labels, parameters)
    lines = tuple(
        StoryLine(str(line), "", "", line in main, tuple(np.flatnonzero(labels == line)))
        for line in range(labels.max() + 1)
    )
    return judge(work, Plot(lines, tuple(map(Assignment, labels.tolist()))))


def equal_parts(work: Work, count: int) -> IntArray:
    return np.arange(len(work.outline)) * count // len(work.outline)


def network_embeddings(work: Work, count: int) -> IntArray:
    """k-means on a low-rank embedding of each scene's weighted edges (after Lee and Jung)."""
    networks = work.analysis.networks
    edges, edge = np.unique(np.c_[networks.source, networks.target], axis=0, return_inverse=True)
    table = np.zeros((len(work.outline), len(edges)))
    table[networks.scene, edge] = np.log1p(networks.exchanged)
    vectors = TruncatedSVD(min(16, len(table)), random_state=0).fit_transform(normalize(table))
    return np.asarray(KMeans(count, n_init=10, random_state=0).fit_predict(normalize(vectors)))


def hidden_markov(work: Work, count: int) -> IntArray:
    """Lines as the states of an HMM that emits who appears (after Sang and Xu); best of 5 fits."""
    rows = work.outline.part == Part.PRESENT
    actors, actor = np.unique(work.outline.entity[rows], return_inverse=True)
    appears = np.zeros((len(work.outline), len(actors)))
    appears[work.outline.scene[rows], actor] = 1
    chance = np.random.default_rng(0)
    starts = (chance.dirichlet(np.ones(count), len(appears)) for _ in range(5))
    fits = [_baum_welch(appears, start) for start in starts]
    return np.asarray(max(fits, key=lambda fitted: fitted[0])[1].argmax(axis=1))


def _baum_welch(appears: FloatArray, states: FloatArray) -> tuple[float, FloatArray]:
    """The log likelihood, and each scene's state probabilities."""
    count = states.shape[1]
    moves = shares(np.eye(count) + 0.1)
    for _ in range(25):
        emitted = np.exp(appears @ np.log(shares(states.T @ appears + 0.1)).T + 300)
        forward, backward, scales = emitted / count, np.ones_like(emitted), np.zeros(len(states))
        for t in range(len(states)):
            if t:
                forward[t] = forward[t - 1] @ moves * emitted[t]
            scales[t] = forward[t].sum()
            forward[t] /= scales[t]
        for t in range(len(states) - 1, 0, -1):
            backward[t - 1] = moves @ (emitted[t] * backward[t]) / scales[t]
        states = forward * backward
        arriving = (emitted * backward / scales[:, None])[1:]
        moves = shares(moves * (forward[:-1].T @ arriving) + 0.1)
    return float(np.log(scales).sum()), states


def mean(rows: Iterable[Scores], columns: Iterable[str] = COLUMNS) -> Scores:
    rows = list(rows)
    return {name: float(np.mean([row[name] for row in rows])) for name in columns}


def table(title: str, rows: Mapping[str, Scores], columns: Mapping[str, str] = COLUMNS) -> None:
    print(f"\n| {title} | " + " | ".join(columns.values()) + " |")
    print("|---" * (len(columns) + 1) + "|")
    for label, scores in rows.items():
        cells = (f"{scores[name]:{FORMATS.get(name, 'z.2f')}}" for name in columns)
        print(f"| {label} | " + " | ".join(cells) + " |", flush=True)


def methods(held_out: Mapping[Work, Weights]) -> dict[str, Method]:
    def default(work: Work, count: int = 0) -> Scores:
        return judge(work, find(work, PlotParameters(story_lines=count), held_out[work]))

    paper = switched_on("ILA")
    return {
        "Default": default,
        "Default, count given": lambda work: default(work, len(labelled(work).lines)),
        "Personality trends": partial(published, paper),
        "HMM on who appears, count given": partial(given_count, hidden_markov, paper),
        "Network embeddings, count given": partial(given_count, network_embeddings, paper),
        "Equal parts, count given": partial(given_count, equal_parts, paper),
    }


def main() -> None:
    given = arguments(__doc__)
    films, plays, novels = (
        load(given.corpora / name, given.readings) for name in ("films", "plays", "novel-plots")
    )
    held_out = {
        work: fit([w for w in films if w is not work], [w for w in plays if w is not work])
        for work in (*films, *plays, *novels)
    }
    for title, works in (("Films", films), ("Plays", plays), ("Novel", novels)):
        rows = {name: mean(map(method, works)) for name, method in methods(held_out).items()}
        if works is not plays:  # in a play, three pins a line leave too few scenes to score
            draws = (pinned(w, held_out[w], 3, seed) for w in works for seed in range(PIN_DRAWS))
            rows["Default, three pins a line"] = mean(draws)
        table(f"{title} ({len(works)})", rows)

    scripts = {work: held_out[work] for work in (*films, *plays)}
    steady = {name: steadiness(scripts, correct) for name, correct in CORRECTIONS.items()}
    table("Correction", steady, STEADINESS_COLUMNS)

    def added(count: int) -> Scores:
        draws = (subplots(w, held_out[w], count, seed) for w in films for seed in range(PIN_DRAWS))
        return mean(filter(None, draws), SUBPLOT_COLUMNS)

    table("Subplots added", {str(count): added(count) for count in (1, 2, 3)}, SUBPLOT_COLUMNS)

    def on_films(method: Method) -> Scores:
        return mean(map(method, films))

    subsets = ["".join(subset) for size in (1, 2, 3) for subset in combinations(SWITCHES, size)]
    table("Features", {s: on_films(partial(published, switched_on(s))) for s in subsets})
    searched = {
        f"{weight:g}": replace(switched_on("ILA"), conversation_weight=weight)
        for weight in (0.0, 0.25, 0.5, 0.75, 1.0)
    }
    table("W_C", {label: on_films(partial(published, p)) for label, p in searched.items()})
    rules = {
        s: partial(given_count, lambda w, _: w.labels, switched_on(s)) for s in ("L", "A", "LA")
    }
    table(
        "Main plots of the labelled lines",
        {s: on_films(m) for s, m in rules.items()},
        {"main_plot": COLUMNS["main_plot"]},
    )


if __name__ == "__main__":
    main()
