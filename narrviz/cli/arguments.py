"""What the command line accepts. Imports little, so that `--help` is immediate."""

import os
import re
from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from narrviz import __version__
from narrviz.model.errors import NarrvizError
from narrviz.model.parameters import SETTINGS
from narrviz.model.settings import Setting
from narrviz.model.views import VIEWS

COMMANDS = {
    "analyze": "analyse files or folders, and write each work's results and tables",
    "export": "write a figure, a graph, a table or a report",
    "compare": "say what changed between two drafts",
    "evaluate": "score an analysis against reference labels",
}


def parse(argv: Sequence[str]) -> Namespace:
    """The arguments, with `command` None for the window and `parameters` those that were given."""
    if not argv or argv[0] not in COMMANDS:
        return _window().parse_args(argv, Namespace(command=None))
    command = argv[0]
    parser = ArgumentParser(f"narrviz {command}", description=COMMANDS[command].capitalize() + ".")
    adders = {"analyze": _analyze, "export": _export, "compare": _compare, "evaluate": _evaluate}
    adders[command](parser)
    _add_parameters(parser)
    arguments = parser.parse_intermixed_args(argv[1:], Namespace(command=command))
    arguments.parameters = {k: v for k, v in vars(arguments).items() if k in SETTINGS}
    return arguments


def _window() -> ArgumentParser:
    commands = "".join(f"\n  {name:10}{purpose}" for name, purpose in COMMANDS.items())
    parser = ArgumentParser(
        "narrviz",
        usage="narrviz [FILE]\n       narrviz COMMAND ...",
        description="See how a story is built.",
        epilog=f"commands, which need no display (each has its own --help):{commands}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a story or project to open in the window",
    )
    parser.add_argument("--version", action="version", version=f"narrviz {__version__}")
    return parser


def _analyze(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="stories, projects, or folders of them")
    add("-o", "--out", type=Path, required=True, metavar="DIR", help="where the results go")
    add(
        "--jobs",
        type=_positive,
        default=os.cpu_count() or 1,
        metavar="N",
        help="works to analyse at once (default: one a core)",
    )
    add("--scheduler", metavar="ADDRESS", help="send the works to this Dask scheduler")
    add("--manifest", type=Path, help="repeat the run that wrote this manifest.json")
    _add_text(parser)


def _export(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a story or project")
    add(
        "-o",
        "--out",
        type=Path,
        required=True,
        help="its ending picks the format: a figure (.svg .pdf .png), the report (.html), a graph "
        "(.gv .graphml .gexf), a table (.csv), all data (.json .zip), the glossary (.xml) or the "
        "coreferenced text (.txt)",
    )
    add(
        "--view",
        metavar="NAME",
        help=f"for a figure: {', '.join(VIEWS)}, or graphviz for the flow graph laid out by "
        "Graphviz; for a graph: flow or network; for a table: its name",
    )
    add("--size", type=_size, metavar="WxH", help="a figure's size in pixels, such as 1200x500")
    _add_text(parser)


def _compare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("old", type=Path, metavar="OLD", help="the earlier draft, or its project")
    add("new", type=Path, metavar="NEW", help="the later draft")
    add("-o", "--out", type=Path, help="also write a report (.html), table (.csv) or figure")


def _evaluate(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a story or project")
    add("labels", type=Path, metavar="LABELS", help="JSON with the keys of analysis.json")
    add("--json", action="store_true", help="print the measures as JSON")


def _add_text(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-text", dest="text", action="store_false", help="leave the work's own words out"
    )


def _add_parameters(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("parameters (a project keeps its own unless they are given)")
    for name, setting in SETTINGS.items():
        explanation = f"{setting.help} Default: {setting.shown(setting.default)}."
        add = partial(
            group.add_argument,
            "--" + name.replace("_", "-"),
            default=SUPPRESS,
            help=explanation.replace("%", "%%"),
        )
        if isinstance(setting.default, bool):
            add(action=BooleanOptionalAction)
        elif setting.choices:
            add(choices=setting.choices)
        else:
            add(type=partial(_value, setting), metavar="N" if setting.bounds else "NAME")


def _value(setting: Setting, text: str) -> object:
    try:
        return setting.checked(type(setting.default)(text))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not the kind of number that it takes") from None
    except NarrvizError as error:
        raise ArgumentTypeError(error) from None


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[xX×](\d+)", text)
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a width and a height, such as 1200x500")
    return int(match[1]), int(match[2])
