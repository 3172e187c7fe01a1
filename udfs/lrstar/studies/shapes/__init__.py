"""The kinds of study summary, and how each becomes an effect with a standard error."""

from lrstar.studies.shapes import raw, supplied
from lrstar.studies.shapes.form import FORMS

__all__ = ["FORMS", "MEASURE_CHOICES", "SHAPES", "raw", "supplied"]

SHAPES = tuple(dict.fromkeys(form.shape for form in FORMS))
MEASURE_CHOICES = tuple(
    dict.fromkeys(each.choice for form in FORMS for each in form.measures if each.choice)
)
