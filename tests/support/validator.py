"""Microsoft's Open XML SDK, which holds a workbook to the schemas. It does not read formulas."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.remote import HOSTS, require

_VALIDATOR = HOSTS / "ooxml" / "node_modules" / ".bin" / "ooxml-validator"


def schema_faults(*workbooks, suffix=".xlsx"):
    """A line for each fault in these workbooks, which are given as bytes."""
    require(
        shutil.which("node") and _VALIDATOR.exists(), "the Open XML validator; .ci/hosts sets it up"
    )
    return [fault for workbook in workbooks for fault in _faults(workbook, suffix)]


def _faults(workbook, suffix):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"workbook{suffix}")
        path.write_bytes(workbook)
        run = subprocess.run([_VALIDATOR, path], capture_output=True, encoding="utf-8", timeout=300)
    assert run.stdout, run.stderr
    errors = json.loads(run.stdout)["errors"]
    return [f"{each['path']} {each['xPath']}: {each['description']}" for each in errors]
