"""The settings, each with its first value, its meaning and what it accepts."""

from lrstar.studies.settings import CHOICES
from lrstar_templates import styles

_CHOICE = {name: styles.one_of(*words) for name, words in CHOICES.items()}
SETTINGS = (
    ("c", None, "LR* divides at c. Empty: the value of no effect.", styles.ANY_NUMBER),
    ("side", "less", "The side of c on which H1 lies.", styles.one_of("less", "greater")),
    ("mu1", None, "For LR: the value under H1, as your columns state it.", styles.ANY_NUMBER),
    ("mu2", None, "For LR: the value under H0.", styles.ANY_NUMBER),
    ("prior_h1", 0.5, "The probability of H1 before the data.", styles.PROBABILITY),
    ("loss_i", 1, "The cost of wrongly choosing H1.", styles.ABOVE_ZERO),
    ("loss_ii", 1, "The cost of missing H1.", styles.ABOVE_ZERO),
    ("shape", None, "Only if the headers leave it open.", _CHOICE["shape"]),
    ("measure", None, "rr or rd from counts, smd from means.", _CHOICE["measure"]),
    ("columns", None, "For other headers: mean=Average, sd=Spread", None),
    ("decimal", None, "Only if a number such as 1,600 is unclear.", _CHOICE["decimal"]),
    ("outcome", None, "One outcome, by its name or number.", None),
    ("scale", None, "If your estimates are logs, z values or logits.", _CHOICE["scale"]),
    ("se_of", None, "Whether a ratio's SE is its log's or its own.", _CHOICE["se_of"]),
    ("df", None, "Degrees of freedom, if all rows share them.", styles.ABOVE_ZERO),
    ("control", None, "With one arm a row, the name of the control.", None),
    ("pooling", None, "Where a study has several rows.", _CHOICE["pooling"]),
    ("rho", None, "How one study's rows correlate. Empty: 0.5.", styles.ANY_NUMBER),
    ("by", None, "A column whose groups are pooled apart.", None),
)
