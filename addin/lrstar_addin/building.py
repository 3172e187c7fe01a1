"""What every host needs to build its files."""

import re
import site
import sys
from importlib import resources


def template(package: str | None, file_name: str, /, **fields: object) -> str:
    """A text file of a host's folder, with each {{field}} filled in."""
    text = resources.files(str(package)).joinpath(file_name).read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda found: str(fields[found[1]]), text)


def isolation_flags() -> list[str]:
    """Keep PYTHON* variables and the working folder from choosing what a worker imports."""
    # -I would also hide whatever `pip install --user` put in place.
    return ["-E", "-P"] if site.getusersitepackages() in sys.path else ["-I"]
