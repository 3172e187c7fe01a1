"""Likelihood ratios, the one-sided ratio LR*, posterior probabilities and Bayes decisions.

Every worksheet function is here under its name in lower case, and `evaluate` and `pool` take
a table of study summaries, as a pandas frame or a file.
"""

from typing import Any

from lrstar.functions import FUNCTIONS
from lrstar.functions.python_api import python_function

_DECLARED = {function.python_name: python_function(function) for function in FUNCTIONS}
_ON_PANDAS = ("evaluate", "pool")

globals().update(_DECLARED)
__all__ = [*_DECLARED, *_ON_PANDAS]


def __getattr__(name: str) -> Any:
    if name not in _ON_PANDAS:
        raise AttributeError(f"module 'lrstar' has no attribute '{name}'")
    from lrstar import tables

    return getattr(tables, name)


def __dir__() -> list[str]:
    return __all__
