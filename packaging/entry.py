"""Where the desktop bundle starts. It has no interpreter to start children with but itself."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()
    if sys.argv[1:2] == ["--graphviz-child"]:
        from narrviz.export.dot import draw_in_place

        draw_in_place(sys.argv[2])
    else:
        from narrviz.cli import main

        sys.exit(main())
