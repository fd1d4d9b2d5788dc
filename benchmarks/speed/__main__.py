"""Time every feature, and print Markdown tables.

    python -m benchmarks.speed CORPORA [--only PART...] [--works NAME...]

The window needs a display (xvfb-run will do), and the baseline needs spaCy's en_core_web_sm.
"""

import argparse
from functools import partial
from pathlib import Path

from benchmarks.speed import baselines, corpus, inputs
from benchmarks.speed.measuring import (
    Results,
    duration,
    in_child,
    narrviz,
    print_table,
    scratch,
    timed,
)
from narrviz import readers

PARTS = ("python", "window", "command", "formats", "baselines", "corpus")
FORMATS = (
    "same-work/big-fish.pdf",
    "app-written/margincall.pdf",
    "same-work/big-fish.fdx",
    "same-work/big-fish.fountain",
    "prose/alice-gutenberg.epub",
    "prose/pride-and-prejudice.htm",
    "prose/alice-fragment.docx",
    "tei/hamlet.xml",
)


def command_line(path: Path, saved: Path) -> Results:
    with scratch() as out:
        analysed = narrviz("analyze", path, "-o", out)
        words = len(readers.read_file(path).words)
        export = partial(narrviz, "export", saved, "-o")
        return {
            "`--help`": str(narrviz("--help")),
            "`analyze` the file": str(analysed),
            "The same, a word": f"{analysed.seconds / words * 1e6:.0f} µs",
            "`analyze` its project": str(narrviz("analyze", saved, "-o", out)),
            "`export` a figure": str(export(out / "x.svg", "--view", "entities")),
            "`export` the report": str(export(out / "x.html")),
            "`export` a graph": str(export(out / "x.graphml")),
            "`evaluate`": str(narrviz("evaluate", saved, out / path.stem / "analysis.json")),
            "`compare` with itself": str(narrviz("compare", saved, saved)),
        }


def transposed(rows: dict[str, Results]) -> dict[str, Results]:
    columns = dict.fromkeys(column for results in rows.values() for column in results)
    return {c: {name: results.get(c, "") for name, results in rows.items()} for c in columns}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--works", nargs="+", default=[""], help="parts of the inputs' names")
    arguments = parser.parse_args()
    parts, corpora = set(arguments.only), arguments.corpora.resolve()
    with scratch() as folder:
        works = {
            name: (path, folder / f"{path.stem}.narrviz")
            for name, path in inputs.works(corpora, folder).items()
            if any(part.lower() in name.lower() for part in arguments.works)
        }
        if parts & {"python", "window", "command"}:  # the other two use the projects that it saves
            print_table("Python", {name: in_child("library", *w) for name, w in works.items()})
        if "window" in parts:
            columns = {
                name: in_child("window", path, "open") | in_child("window", saved)
                for name, (path, saved) in works.items()
            }
            print_table("The window", columns)
        if "command" in parts:
            print_table("The command line", {name: command_line(*w) for name, w in works.items()})
    if "formats" in parts:
        files = (corpora / "formats" / name for name in FORMATS)
        times = {f.name: duration(timed(partial(readers.read_file, f))) for f in files}
        print_table("Reading files", {"Time": times})
    if "baselines" in parts:
        print_table("Beside the baselines", transposed(baselines.measure(corpora)))
    if "corpus" in parts:
        print_table("A corpus", corpus.measure(corpora))


if __name__ == "__main__":
    main()
