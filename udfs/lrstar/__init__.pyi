# Made from the declarations by tools/regenerate.py; change those, not this.
from collections.abc import Sequence
from typing import Any, overload

from numpy.typing import ArrayLike

from lrstar.functions.decisions import Cutoff, Risks
from lrstar.functions.intervals import Interval
from lrstar.functions.planning import Chances, Moments, StarMoments
from lrstar.tables import evaluate as evaluate
from lrstar.tables import pool as pool

@overload
def lr12(mean: float, mu1: float, mu2: float, sigma: float, n: float, log_scale: bool = False) -> float:
    """Likelihood ratio of H1 (on top: the mean is mu1) to H0 (it is mu2), with sigma known. Above 1, the data favour H1."""
@overload
def lr12(mean: ArrayLike, mu1: ArrayLike, mu2: ArrayLike, sigma: ArrayLike, n: ArrayLike, log_scale: ArrayLike = False) -> Any: ...

@overload
def lrstar(mean: float, c: float, sigma: float, n: float, side: str = 'less', log_scale: bool = False) -> float:
    """The one-sided ratio LR* of H1 (on top: the mean is below c, or above it if side is "greater") to the other side, with sigma known. Far bolder than LR_12: quote the p-value beside it."""
@overload
def lrstar(mean: ArrayLike, c: ArrayLike, sigma: ArrayLike, n: ArrayLike, side: ArrayLike = 'less', log_scale: ArrayLike = False) -> Any: ...

@overload
def lrstar_inv(lr: float, log_scale: bool = False) -> float:
    """The z-score at which LR* equals lr, with H1 (the mean is below c) on top."""
@overload
def lrstar_inv(lr: ArrayLike, log_scale: ArrayLike = False) -> Any: ...

@overload
def lr_t(mean: float, mu1: float, mu2: float, sd: float, n: float, df: float | None = None, log_scale: bool = False) -> float:
    """Likelihood ratio of H1 (on top: the mean is mu1) to H0 (it is mu2), with the standard deviation estimated from the sample."""
@overload
def lr_t(mean: ArrayLike, mu1: ArrayLike, mu2: ArrayLike, sd: ArrayLike, n: ArrayLike, df: ArrayLike | None = None, log_scale: ArrayLike = False) -> Any: ...

@overload
def lrstar_t(mean: float, c: float, sd: float, n: float, side: str = 'less', df: float | None = None, log_scale: bool = False) -> float:
    """LR* of H1 (on top: the mean is below c, or above it if side is "greater") to the other side, with the standard deviation estimated from the sample. Quote the p-value beside it."""
@overload
def lrstar_t(mean: ArrayLike, c: ArrayLike, sd: ArrayLike, n: ArrayLike, side: ArrayLike = 'less', df: ArrayLike | None = None, log_scale: ArrayLike = False) -> Any: ...

@overload
def lr_binom(events: float, n: float, p1: float, p2: float, log_scale: bool = False) -> float:
    """Exact likelihood ratio of H1 (on top: the chance of an event is p1) to H0 (it is p2), for a number of events in n trials."""
@overload
def lr_binom(events: ArrayLike, n: ArrayLike, p1: ArrayLike, p2: ArrayLike, log_scale: ArrayLike = False) -> Any: ...

@overload
def lr_poisson(count: float, exposure: float, rate1: float, rate2: float, log_scale: bool = False) -> float:
    """Exact likelihood ratio of H1 (on top: events come at rate1) to H0 (they come at rate2), for a Poisson count."""
@overload
def lr_poisson(count: ArrayLike, exposure: ArrayLike, rate1: ArrayLike, rate2: ArrayLike, log_scale: ArrayLike = False) -> Any: ...

@overload
def bayesfactor_side(mean: float, c: float, sigma: float, n: float, side: str = 'less', prior_sd: float | None = None, log_scale: bool = False) -> float:
    """Bayes factor of H1 (on top: the mean is below c, or above it if side is "greater") to the other side, with a half-normal or flat prior on the distance from c. The cautious counterpart of LR*."""
@overload
def bayesfactor_side(mean: ArrayLike, c: ArrayLike, sigma: ArrayLike, n: ArrayLike, side: ArrayLike = 'less', prior_sd: ArrayLike | None = None, log_scale: ArrayLike = False) -> Any: ...

@overload
def bayesfactor_t(t: float, n1: float, n2: float = 0.0, prior_scale: float = 0.7071067811865476, side: str = 'two', log_scale: bool = False) -> float:
    """JZS Bayes factor (BF10) of a t-test: H1 (on top: an effect with a Cauchy prior) to H0 (no effect)."""
@overload
def bayesfactor_t(t: ArrayLike, n1: ArrayLike, n2: ArrayLike = 0.0, prior_scale: ArrayLike = 0.7071067811865476, side: ArrayLike = 'two', log_scale: ArrayLike = False) -> Any: ...

@overload
def bayesfactor_normal(mean: float, mu2: float, sigma: float, n: float, prior_sd: float, side: str = 'two', prior_mean: float | None = None, log_scale: bool = False) -> float:
    """Dienes' Bayes factor of H1 (on top: the mean has a normal prior, or a half-normal one if side is "greater" or "less") to H0 (the mean is exactly mu2), with sigma known."""
@overload
def bayesfactor_normal(mean: ArrayLike, mu2: ArrayLike, sigma: ArrayLike, n: ArrayLike, prior_sd: ArrayLike, side: ArrayLike = 'two', prior_mean: ArrayLike | None = None, log_scale: ArrayLike = False) -> Any: ...

@overload
def bayesfactor_p(p: float, log_scale: bool = False) -> float:
    """The most that a p-value can favour H1 (on top: an effect) over H0 (none): the bound of Sellke, Bayarri and Berger. The true Bayes factor may be far smaller."""
@overload
def bayesfactor_p(p: ArrayLike, log_scale: ArrayLike = False) -> Any: ...

@overload
def posterior(lr: float, prior_h1: float = 0.5, log_scale: bool = False) -> float:
    """Probability of H1 after the data, from a likelihood ratio with H1 on top."""
@overload
def posterior(lr: ArrayLike, prior_h1: ArrayLike = 0.5, log_scale: ArrayLike = False) -> Any: ...

@overload
def bayesdecide(lr: float, prior_h1: float = 0.5, loss_i: float = 1.0, loss_ii: float = 1.0, log_scale: bool = False) -> str:
    """The decision with the smaller expected loss, H1 or H0, from a likelihood ratio with H1 on top. A tie keeps H0."""
@overload
def bayesdecide(lr: ArrayLike, prior_h1: ArrayLike = 0.5, loss_i: ArrayLike = 1.0, loss_ii: ArrayLike = 1.0, log_scale: ArrayLike = False) -> Any: ...

def bayesrisk(lr: ArrayLike, prior_h1: ArrayLike = 0.5, loss_i: ArrayLike = 1.0, loss_ii: ArrayLike = 1.0, log_scale: ArrayLike = False) -> Risks:
    """Two cells: the expected loss of deciding H0, and of deciding H1, from a likelihood ratio with H1 on top."""

@overload
def bayesthreshold(prior_h1: float = 0.5, loss_i: float = 1.0, loss_ii: float = 1.0, log_scale: bool = False) -> float:
    """The value that a likelihood ratio, with H1 on top, must exceed for the decision to be H1."""
@overload
def bayesthreshold(prior_h1: ArrayLike = 0.5, loss_i: ArrayLike = 1.0, loss_ii: ArrayLike = 1.0, log_scale: ArrayLike = False) -> Any: ...

def bayescutoff(mu1: ArrayLike, mu2: ArrayLike, sigma: ArrayLike, n: ArrayLike, prior_h1: ArrayLike = 0.5, loss_i: ArrayLike = 1.0, loss_ii: ArrayLike = 1.0) -> Cutoff:
    """Three cells: the sample mean at which the decision turns (H1 is chosen on mu1's side of it), and that rule's type I and type II error rates."""

@overload
def minprior(lr: float, target: float = 0.5, log_scale: bool = False) -> float:
    """The smallest prior probability of H1 at which its posterior reaches the target, from a likelihood ratio with H1 on top."""
@overload
def minprior(lr: ArrayLike, target: ArrayLike = 0.5, log_scale: ArrayLike = False) -> Any: ...

def lr_interval(mean: ArrayLike, sigma: ArrayLike, n: ArrayLike, k: ArrayLike = 8.0) -> Interval:
    """Two cells: the ends of the 1/k support interval for a mean, with sigma known. Inside it, the likelihood is at least 1/k of its peak."""

def lr_interval_t(mean: ArrayLike, sd: ArrayLike, n: ArrayLike, k: ArrayLike = 8.0, df: ArrayLike | None = None) -> Interval:
    """Two cells: the ends of the 1/k support interval for a mean, with the standard deviation estimated from the sample."""

def lr_interval_binom(events: ArrayLike, n: ArrayLike, k: ArrayLike = 8.0) -> Interval:
    """Two cells: the ends of the exact 1/k support interval for a proportion."""

def lr_misleading(mu1: ArrayLike, mu2: ArrayLike, sigma: ArrayLike, n: ArrayLike, k: ArrayLike = 8.0) -> Chances:
    """Three cells: the chances that LR_12 will be misleading (k or more for the false hypothesis), weak, and strong (k or more for the true one)."""

def lrstar_misleading(mu: ArrayLike, c: ArrayLike, sigma: ArrayLike, n: ArrayLike, k: ArrayLike = 8.0) -> Chances:
    """Three cells: when the true mean is mu, the chances that LR* will mislead (reach k for the wrong side of c), reach k for neither side, and reach k for the right side."""

@overload
def lr_samplesize(mu1: float, mu2: float, sigma: float, k: float = 8.0, probability: float = 0.8) -> float:
    """The smallest n that gives the wanted chance of a likelihood ratio of k or more for whichever hypothesis is true."""
@overload
def lr_samplesize(mu1: ArrayLike, mu2: ArrayLike, sigma: ArrayLike, k: ArrayLike = 8.0, probability: ArrayLike = 0.8) -> Any: ...

def lr_moments(mu1: ArrayLike, mu2: ArrayLike, sigma: ArrayLike, n: ArrayLike) -> Moments:
    """Two cells: the mean and variance of the natural log of LR_12, with H1 on top, when H1 is true."""

def lrstar_moments(mu: ArrayLike, c: ArrayLike, sigma: ArrayLike, n: ArrayLike) -> StarMoments:
    """Four cells: when the true mean is mu, the mean and variance of the natural log of LR*, with H1 (the mean is below c) on top; then those of its absolute value."""

def lr_report(mean: float, mu1: float, mu2: float, sigma: float, n: float, prior_h1: float = 0.5, loss_i: float = 1.0, loss_ii: float = 1.0) -> list[tuple[str, float | str]]:
    """A two-column report on H1 (on top: the mean is mu1) against H0 (it is mu2): the evidence, the decision, why, and what would change it."""

def lrstar_report(mean: float, c: float, sigma: float, n: float, side: str = 'less', prior_h1: float = 0.5, loss_i: float = 1.0, loss_ii: float = 1.0) -> list[tuple[str, float | str]]:
    """A two-column report on H1 (on top: the mean is below c, or above it if side is "greater") against the other side: LR*, its p-value, the decision, why, and what would change it."""

def lr_table(table: Sequence[Sequence[object]], settings: Sequence[Sequence[object]] | None = None) -> list[list[float | str]]:
    """The evidence of every study in a table: 18 columns of results under a header, row for row beside the table. The headers tell what kind of summary it holds. H1 is on top."""

def lr_pool(table: Sequence[Sequence[object]], settings: Sequence[Sequence[object]] | None = None) -> list[list[float | str]]:
    """The pooled effect of a table of studies and its evidence, with H1 on top: a header, a common-effect row and a random-effects row."""

def lr_summary(table: Sequence[Sequence[object]], settings: Sequence[Sequence[object]] | None = None) -> list[list[float | str]]:
    """A table of studies in words, in two columns: what was read, the pooled results with their evidence, and how firm the decision is."""
