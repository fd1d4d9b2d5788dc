"""A comparison of two drafts as a report, a table or a figure."""

from pathlib import Path

from narrviz.drafts.comparison import Comparison
from narrviz.drafts.matching import Change
from narrviz.export import protect_source, tables
from narrviz.export.report import render, rows
from narrviz.files import replacing
from narrviz.model.analysis import Analysis
from narrviz.model.errors import NarrvizError
from narrviz.model.pages import page_at
from narrviz.model.views import IMAGE_ENDINGS


def change_table(comparison: Comparison) -> tables.Table:
    """A row for each scene of either draft."""

    def place(analysis: Analysis, scene: int | None) -> tuple[int | None, str | None]:
        if scene is None:
            return None, None
        return scene + 1, page_at(analysis.document, analysis.scenes[scene].start)

    def about(old: int | None, new: int | None) -> tuple[str, str]:
        analysis, scene = (comparison.old, old or 0) if new is None else (comparison.new, new)
        return analysis.scenes[scene].title, analysis.plot.line_of(scene).name

    return tables.from_rows(
        "change title story_line_name old_scene old_page new_scene new_page likeness",
        (
            (
                match.change.value,
                *about(match.old, match.new),
                *place(comparison.old, match.old),
                *place(comparison.new, match.new),
                None if None in (match.old, match.new) else round(match.likeness, 3),
            )
            for match in comparison.matches
        ),
    )


def export_comparison(comparison: Comparison, path: Path) -> None:
    ending = path.suffix.lower()
    if ending not in (endings := (".html", ".csv", *IMAGE_ENDINGS)):
        raise NarrvizError(f"The file name must end in one of {' '.join(endings)}.")
    for analysis in (comparison.old, comparison.new):
        protect_source(analysis, path)
    with replacing(path) as draft:
        if ending == ".csv":
            draft.write_bytes(tables.to_csv(change_table(comparison)))
            return
        from narrviz.gui import figures  # a figure is the window's own drawing

        if ending == ".html":
            changed = [
                row for row in rows(change_table(comparison)) if row["change"] != Change.KEPT
            ]
            figure = figures.comparison_svg(comparison)
            page = render("comparison.html", comparison=comparison, figure=figure, changed=changed)
            draft.write_text(page, encoding="utf-8")
        else:
            figures.write_comparison(comparison, draft)
