"""Headers that mean something only in company, as one program or field writes them."""

from typing import NamedTuple

from lrstar.studies.vocabulary.headings import Heading


class Convention(NamedTuple):
    """It gives no role that a plainer header has."""

    roles: dict[str, str]  # by header; an empty role is none
    beside: tuple[str, ...]  # all the headers of any one of these
    unless: str = ""  # any of these headers

    def holds_among(self, words: set[str]) -> bool:
        has_company = any(words.issuperset(each.split()) for each in self.beside)
        return has_company and words.isdisjoint(self.unless.split())


CONVENTIONS = (
    Convention(
        {"a": "events1", "b": "nonevents1", "c": "events2", "d": "nonevents2"}, ("a b c d",)
    ),
    Convention({"ci": "events2"}, ("ai",)),  # metafor
    Convention({"mi": "nonevents"}, ("xi",), unless="sdi"),
    Convention({"v": "variance", "voe": "variance"}, ("oe", "ome", "logrankoe", "yi", "y")),
    Convention({"y": "estimate"}, ("v", "se"), unless="x yi"),
    Convention({"positive": "events", "positives": "events"}, ("",)),
    Convention({"me": "mean1", "se": "sd1", "sc": "sd2"}, ("me se mc sc",)),  # meta
    Convention({"xe": "mean1", "xc": "mean2"}, ("sde sdc",)),
    Convention({"eff": "estimate", "sdeff": "se"}, ("eff sdeff",)),  # statsmodels
    Convention({"df": ""}, ("wald",)),  # SPSS, where it is a chi-squared test's
)
# The two ways to head a case-control study, with each header's words in alphabetical order.
CASE_CONTROL = (
    {
        "cases exposed": "events1",
        "controls exposed": "nonevents1",
        "cases unexposed": "events2",
        "controls unexposed": "nonevents2",
    },
    {
        "cases exposed": "events1",
        "cases total": "n1",
        "controls exposed": "events2",
        "controls total": "n2",
    },
)


def heading_for(role: str) -> Heading:
    stem = role.rstrip("12")
    return Heading(stem, role[len(stem) :])
