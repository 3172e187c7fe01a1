"""scipy.special, loaded at first use: the core functions start faster on numpy alone."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scipy.special import chdtrc, erf, erfcx, log_ndtr, ndtr, ndtri, stdtr, stdtrit

    __all__ = ["chdtrc", "erf", "erfcx", "log_ndtr", "ndtr", "ndtri", "stdtr", "stdtrit"]
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        import scipy.special

        return globals().setdefault(name, getattr(scipy.special, name))
