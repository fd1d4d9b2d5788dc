"""The `narrviz` command."""

import sys
from collections.abc import Sequence

from narrviz.cli.arguments import parse

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    if arguments.command is None:
        from narrviz.gui.libraries import obstacle

        if problem := obstacle(window=True):
            print(f"narrviz: {problem}", file=sys.stderr)
            return 1
        from narrviz.gui.app import run

        return run(arguments.file)

    from narrviz.cli import commands

    try:
        return commands.run(arguments)
    except KeyboardInterrupt:
        print("narrviz: interrupted.", file=sys.stderr)
        return INTERRUPTED
