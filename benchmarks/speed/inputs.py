"""Small, usual and ten-times-usual inputs, and revised drafts of them."""

from pathlib import Path

from benchmarks.revisions import Revision, revise
from narrviz import readers
from narrviz.model.document import Document, Kind, Role
from narrviz.model.resources import SAMPLES


def works(corpora: Path, folder: Path) -> dict[str, Path]:
    def joined(name: str, parts: list[Path]) -> Path:
        documents = map(readers.read_file, parts)
        stories = (d.text[d.story[0].start : d.story[-1].end] for d in documents)
        (folder / name).write_text("\n\n".join(stories), encoding="utf-8")
        return folder / name

    novels = [corpora / "novels" / f"{name}.txt" for name in ("war-and-peace", "dracula")]
    novels += [corpora / "novel-plots" / "anna-karenina.txt", corpora / "pdnc/train/Emma.txt"]
    return {
        "Sample story": SAMPLES / "the-orchard-wall.txt",
        "Feature script": corpora / "films" / "good-will-hunting.txt",
        "Ten scripts": joined("ten-scripts.txt", sorted((corpora / "films").glob("*.txt"))[:10]),
        "Pride and Prejudice": corpora / "novels" / "pride-and-prejudice.txt",
        "War and Peace": novels[0],
        "Ten times a novel": joined("four-novels.txt", novels),
    }


def revision(document: Document, seed: int = 0, rename: tuple[str, str] | None = None) -> Revision:
    """Of the scenes of a script, 5% are moved, cut and inserted, and 20% reworded.

    Of the paragraphs of prose, a tenth as many.
    """
    role = Role.ACTION if document.kind is Kind.PROSE else Role.HEADING
    starts = [block.start for block in document.blocks if block.role is role]
    some = len(starts) // (200 if document.kind is Kind.PROSE else 20) + 1
    changes = {"moves": some, "cuts": some, "insertions": some, "rewordings": 4 * some}
    return revise(document.text, starts, seed, rename=rename, **changes)
