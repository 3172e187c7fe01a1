"""Times lrstar through each interface, on fresh random inputs, and prints Markdown.

python -m benchmarks [--sweeps] [python] [eval] [calc] [com] [batch] [mark]

It races lrstar against the alternatives. With --sweeps it instead times each function, format and
feature at several sizes.
"""

import os
import platform
import sys
from importlib import import_module

SECTIONS = ("python", "eval", "calc", "com", "batch", "mark")


def main() -> None:
    sections = [each for each in sys.argv[1:] if each != "--sweeps"]
    if unknown := set(sections) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}. Choose from {', '.join(SECTIONS)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for section in sections or SECTIONS:
        module = import_module(f"benchmarks.through_{section}")
        if "--sweeps" in sys.argv:
            module.run_sweeps()
        elif section != "eval":  # which has no alternative
            module.run_races()


main()
