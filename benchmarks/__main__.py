"""Times lrstar through each interface, on fresh random inputs, and prints Markdown.

python -m benchmarks [python] [eval] [calc] [com] [batch] [mark]
"""

import os
import platform
import sys
from importlib import import_module

SECTIONS = ("python", "eval", "calc", "com", "batch", "mark")


def main() -> None:
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}. Choose from {', '.join(SECTIONS)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for section in sys.argv[1:] or SECTIONS:
        import_module(f"benchmarks.through_{section}").run()


main()
