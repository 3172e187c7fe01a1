"""Imports point down the list of layers, never up."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    "lrstar_addin",
    "lrstar_templates",
    "lrstar_exercises",
    "lrstar_xlwings",
    "lrstar.tables",
    "lrstar.files",
    "lrstar.cells",
    "lrstar.functions",
    "lrstar.studies",
    "lrstar.parameters",
    "lrstar.phrases",
    "lrstar.number_text",
    "lrstar.stats",
]
# The way of a table, from its last step to its first, and then what the steps share.
STEPS = [
    "lrstar.files.write",
    *(f"lrstar.studies.{each}" for each in ["show", "describe", "analysis", "compute"]),
    *(f"lrstar.studies.{each}" for each in ["interpret", "settings", "shapes", "tidy"]),
    "lrstar.files.load",
    *(f"lrstar.studies.{each}" for each in ["vocabulary", "grid", "columns", "questions"]),
    *(f"lrstar.studies.{each}" for each in ["status", "rounding", "codes", "threads"]),
]
HOSTS = {"excel", "lite", "calc", "embedded", "standalone"}
MODULES = {
    ".".join(path.relative_to(ROOT / folder).with_suffix("").parts): path
    for folder in ("udfs", "workbook_templates", "addin")
    for path in (ROOT / folder).rglob("*.py")
    if path != ROOT / "udfs/lrstar/__init__.py"
}


def depth(name, layers=LAYERS):
    return next((at for at, layer in enumerate(layers) if f"{name}.".startswith(f"{layer}.")), None)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + each.name for each in node.names)


@pytest.mark.parametrize("module", MODULES)
def test_a_module_imports_only_its_own_layer_and_those_below(module):
    assert depth(module) is not None
    host = module.split(".")[1]
    for name in imports(MODULES[module]):
        top, second, *_ = [*name.split("."), ""]
        assert depth(name) is None or depth(name) >= depth(module), name
        assert not name.startswith(("xlwings.pro", "xlwings.server", "scipy.stats")), name
        if top == "lrstar_addin" and host in HOSTS:
            assert second not in HOSTS - {host}, name
        if module.startswith("lrstar."):
            assert top not in ("xlwings", "formualizer", "uno"), name
        if module.startswith("lrstar.stats"):
            assert top != "pandas", name


@pytest.mark.parametrize("module", [each for each in MODULES if depth(each, STEPS) is not None])
def test_a_step_of_a_table_is_never_called_back(module):
    for name in imports(MODULES[module]):
        assert depth(name, STEPS) is None or depth(name, STEPS) >= depth(module, STEPS), name
        if module.startswith("lrstar.files.load") and name.startswith("lrstar.studies"):
            assert name.startswith("lrstar.studies.grid"), name  # it knows nothing of studies
