"""Every worksheet function as an `@xw.func`, for xlwings' own add-in and for scripts."""

from lrstar.functions import FUNCTIONS
from lrstar_xlwings.wrapping import wrapped

# No aliases: Excel would take LR12 for a cell's address.
_WRAPPERS = {function.name: wrapped(function) for function in FUNCTIONS}
globals().update(_WRAPPERS)
__all__ = list(_WRAPPERS)
