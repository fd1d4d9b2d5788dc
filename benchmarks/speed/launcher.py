"""Runs a command, and writes its seconds, peak memory and exit status to a file.

A child's peak starts at its parent's size, so the parent must be a process as small as this.
"""

import os
import sys
import time

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    started = time.time()
    child = os.posix_spawn(command[0], command, os.environ | {"STARTED_AT": str(started)})
    _, status, usage = os.wait4(child, 0)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    with open(report, "w") as file:  # noqa: PTH123
        print(time.time() - started, megabytes, status, file=file)
