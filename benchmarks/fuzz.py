"""Fuzz the readers: no input may crash them, hang them or cost more than its length warrants.

    python -m benchmarks.fuzz [--cases 3000] [--seed 0] [FILE ...]

The first part mutates small works of every format, and any files given. The second repeats each
of many short patterns, and compares the time for a text with that for one eight times as long.
"""

import argparse
import io
import random
import sys
import tempfile
import time
import traceback
import zipfile
from collections.abc import Iterator
from itertools import chain, pairwise, product
from pathlib import Path

from narrviz.model.errors import NarrvizError
from narrviz.model.resources import SAMPLES
from narrviz.readers import read_file, restructure, summary
from narrviz.script import stage
from tests.readers import samples

TOKENS = (  # {n} counts up where one is repeated
    *" \t\n()[]*_.-,:#@>='/1IA🌊",
    *("\n\n", " \n", "[[", "/*", ". ", "--", "1 ", "1.", "I.\n\n", "A ", "A. ", "a ", "a@", "A\n"),
    *("A, ", "by ", "Mr. ", "same ", "OMIT ", "INT. ", "INT. MILL - DAY\n\n", "ORLA\nUp.\n\n"),
    *("ORLA\tUp.\n", "Orla: Up.\n", "Ber.\nUp.\n\n", "ACT I\n\n", "SCENE I.\n", "[Enter Orla.]\n"),
    *("Chapter 1\n\n", "The Weir\n\n\n", "Contents\n\n", "CHARACTERS\n", "(MORE)\n", "* * *\n\n"),
    *("THE END\n\n", "<p>", "<p class=c{n}>A", "<!--", "N{n}X\nUp.\n\n", "ACT {n}\n\nA. Up.\n\n"),
    *("Name{n}: Up.\n", "INT. ROOM {n}\n\n", "w{n}-"),
    *("~~a", "{{", "a:a{{}}", "p ", ".c{n} p{{margin:{n}em}}", "<div class=c{n}><p>Up.", "<s>"),
)
SETTINGS = (  # where a pattern is put
    (".txt", "{}"),
    (".txt", "INT. MILL - DAY\n\n          ORLA\n     Up{}x"),
    (".txt", "CHARACTERS\n\nOrla\n\nACT I\n\nORLA. Up.\n\nSCENE I. {}x"),
    (".fountain", "Title: A\n\n.A{}x\nUp."),
    (".md", "# A\n\n{}x"),
    (".html", "<p>{}x"),
    (".html", "<style>.c1 p+p{margin:1em}{}</style><p>Up.<p style='{}'>{}x"),
)
SHORT, GROWTH = 4_000, 8  # characters; a linear reader takes 8 times as long, a quadratic one 64
TOO_STEEP, NOISE = 24, 0.15  # times; seconds
HANG = 5.0  # seconds


def seeds() -> Iterator[tuple[str, bytes]]:
    for path in sorted(SAMPLES.iterdir()):
        opening = path.read_bytes()[:2500]
        yield from ((ending, opening) for ending in (path.suffix, ".txt", ".md"))
    script = (
        "12  INT. MILL - DAY  12\n\n          ORLA\n     Up.\n\n     ORLA     BRAM\n   Up.   No."
    )
    play = "Persons\n\nBertram, a miller.\n\nACT I\n\n" + "[Enter Bertram.]\n\nBer.\nUp.\n\n" * 9
    speech = '<sp who="#a"><speaker>A</speaker><l>Up.</l><stage>Exit.</stage></sp>'
    sheet = '@import "a.css"; @media all { h1+p, div>.a[b~="c"] { margin: 5% 0 !important } }'
    page = '<link rel="stylesheet" href="a.css"><h1>A</h1><div><p>Up.<p class="a" b="c">No.</div>'
    spacing = '<w:p><w:pPr><w:spacing w:before="480"/></w:pPr><w:r><w:t>Up.</w:t></w:r></w:p>'
    centred = "".join(f"{line:^50}\n" for line in ["ORLA", "Up.", "BRAM", "Not yet."] * 3)
    yield ".txt", script.encode()
    yield ".txt", play.encode()
    yield ".pdf", samples.pdf(*[samples.pdf_typed(script)] * 2)
    yield ".pdf", samples.pdf(*[samples.pdf_typed("Chapter 1\n\nOrla swam a-\nway.\n\n\n4")] * 3)
    yield ".pdf", samples.pdf(*[samples.pdf_typed(centred) + samples.pdf_line(230, 260, 45)] * 2)
    yield ".fdx", samples.fdx(*map(samples.fdx_paragraph, ("Character", "Dialogue"), "AB"))
    yield ".xml", samples.tei(f'<div type="act" n="1"><head>I</head>{speech * 2}</div>')
    yield ".html", b'<h1>A</h1><p class="toc">B<hr><pre>C</pre><p style="margin-left:1in">D'
    yield ".docx", samples.docx(*map(samples.docx_paragraph, "ABC", ("Heading1", "", "Character")))
    yield ".epub", samples.epub(["<h1>A</h1><p>Orla swam.</p>"] * 2)
    yield ".epub", samples.epub([page] * 2, {"book/a.css": sheet})
    yield ".docx", samples.docx(samples.docx_paragraph("Orla swam."), spacing)


def mutated(data: bytes, chance: random.Random) -> bytes:
    """Most changes to an archive go inside it, or none would get past its checksums."""
    if zipfile.is_zipfile(io.BytesIO(data)) and chance.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice(sorted(members))
        return samples.archive(members | {name: mutated(members[name], chance)})
    for _ in range(chance.choice((1, 1, 2, 8))):
        at, other = (chance.randrange(len(data) + 1) for _ in range(2))
        token = chance.choice(TOKENS).encode() * chance.choice((1, 1, 30))
        piece = chance.choice((b"", token, token, chance.randbytes(1), data[other : other + 60]))
        data = data[:at] + piece + data[at + chance.choice((0, 0, 1, 1, 9, 300, len(data))) :]
    return data


def seconds_to_read(path: Path, data: bytes, kind: str = "detect") -> float:
    path.write_bytes(data)
    started = time.process_time()
    try:
        document = restructure(read_file(path), kind, ())
    except NarrvizError:
        return time.process_time() - started
    stage(document)
    summary(document)
    if any(a.end > b.start or a.start >= a.end for a, b in pairwise(document.blocks)):
        raise AssertionError("blocks are empty or overlap")
    return time.process_time() - started


def crashes(folder: Path, works: list[tuple[str, bytes]], cases: int, seed: int) -> Iterator[str]:
    for case in range(seed, seed + cases):
        chance = random.Random(case)
        ending, data = chance.choice(works)
        kind = chance.choice(("detect", "screenplay", "play", "prose"))
        try:
            if seconds_to_read(folder / f"work{ending}", mutated(data, chance), kind) > HANG:
                yield f"case {case} ({ending}) hangs"
        except Exception:
            yield f"case {case} ({ending}) crashes:\n{traceback.format_exc(limit=-2)}"


def steep_patterns(folder: Path) -> Iterator[str]:
    for (ending, setting), token in product(SETTINGS, TOKENS):
        times = []
        for length in (SHORT, SHORT * GROWTH):
            pattern = "".join(token.format(n=n) for n in range(length // len(token)))
            data = setting.replace("{}", pattern).encode()
            times.append(seconds_to_read(folder / f"work{ending}", data))
        if times[1] > max(NOISE, TOO_STEEP * times[0]):
            yield f"{token!r} in {setting!r} ({ending}): {times[0]:.3f} s, then {times[1]:.3f} s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="*", type=Path, help="more works to mutate")
    parser.add_argument("--cases", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    works = [*seeds(), *((path.suffix, path.read_bytes()) for path in arguments.files)]
    faults = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for fault in chain(
            crashes(folder, works, arguments.cases, arguments.seed), steep_patterns(folder)
        ):
            faults += 1
            print(fault, flush=True)
    print(f"{arguments.cases} mutations, {len(SETTINGS) * len(TOKENS)} patterns: {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
