"""Numbers printed as papers print them come back as they were, and no text breaks the parser."""

import pandas as pd
from hypothesis import example, given
from hypothesis import strategies as st

from lrstar.studies.tidy.printed import split
from lrstar.studies.tidy.table import Column

MARKS = st.sampled_from(".,")
MINUSES = st.sampled_from("-−–")
# Numbers are drawn in hundredths, so that printing loses nothing.
SIGNED = st.integers(-99_999, 99_999)
POSITIVE = st.integers(1, 99_999)
LIMITS = st.sampled_from(["{} to {}", "{}-{}", "{}–{}", "{} – {}", "{}, {}", "{}; {}"])
HEADERS = st.sampled_from(["n/N", "Deaths, n (%)", "Mean (SD)", "MD (95% CI)", "95% CI", "t", ""])
PIECES = st.sampled_from([*"0129.,-−–+e%/()[]±*;= t\n", "to", "of", "CI", "95%", "1.5", "000"])


def rows(*parts):
    return st.lists(st.tuples(*parts), min_size=1, max_size=4)


def printed(style, hundredths, mark, minus):
    numbers = (f"{each / 100:.2f}".replace(".", mark).replace("-", minus) for each in hundredths)
    return style.format(*numbers)


def parts_of(header, cells):
    return split(Column(header, pd.Series(cells, dtype=object)))


def read(header, cells):
    return {part.heading.stem: part.values.tolist() for part in parts_of(header, cells)}


def expected(stems, drawn, unit=100):
    return {stem: [row[at] / unit for row in drawn] for at, stem in enumerate(stems.split())}


@given(
    rows(st.integers(0, 99_999), st.integers(1, 99_999)),
    st.sampled_from(["{}/{}", "{} / {}", "{} of {}", "{}/{} (12.5%)", "{}/{} (12,5)"]),
)
def test_events_out_of_a_total(drawn, style):
    cells = [style.format(*row) for row in drawn]
    assert read("Placebo n/N", cells) == expected("events n", drawn, unit=1)


@given(rows(st.integers(0, 99_999), st.integers(0, 10_000)), MARKS, st.sampled_from(["", "%"]))
def test_events_with_their_share(drawn, mark, sign):
    cells = [f"{events} ({printed('{}', [share], mark, '-')}{sign})" for events, share in drawn]
    assert read("Deaths, n (%)", cells) == expected("events", drawn, unit=1)


@given(
    rows(SIGNED, POSITIVE),
    st.sampled_from(["{} ({})", "{}({})", "{} [{}]", "{} ± {}", "{}±{}", "{} +/- {}", "{} (±{})"]),
    st.sampled_from(["SD", "SE"]),
    MARKS,
    MINUSES,
)
def test_a_mean_with_its_spread(drawn, style, spread, mark, minus):
    cells = [printed(style, row, mark, minus) for row in drawn]
    assert read(f"Mean ({spread})", cells) == expected(f"mean {spread.lower()}", drawn)


@given(
    rows(SIGNED, SIGNED, SIGNED),
    st.sampled_from(["{} (@)", "{} [@]", "{}(@)", "{}** (@)"]),
    LIMITS,
    MARKS,
    MINUSES,
)
def test_an_estimate_with_its_interval(drawn, style, limits, mark, minus):
    cells = [printed(style.replace("@", limits), row, mark, minus) for row in drawn]
    assert read("MD (95% CI)", cells) == expected("estimate lower upper", drawn)


@given(rows(SIGNED, SIGNED), st.sampled_from(["@", "(@)", "[@]"]), LIMITS, MARKS, MINUSES)
def test_an_interval_alone(drawn, style, limits, mark, minus):
    cells = [printed(style.replace("@", limits), row, mark, minus) for row in drawn]
    assert read("95% CI", cells) == expected("lower upper", drawn)


@given(
    rows(POSITIVE, SIGNED),
    st.sampled_from(["t({}) = {}", "t({})={}", "t [{}] = {}", "t({}) = {}, p = .04"]),
    MARKS,
    MINUSES,
)
def test_a_t_with_its_df(drawn, style, mark, minus):
    cells = [printed(style, row, mark, minus) for row in drawn]
    assert read("Result", cells) == expected("df t", drawn)


@given(
    HEADERS | st.text(max_size=30),
    st.lists(st.none() | st.text() | st.lists(PIECES, max_size=60).map("".join), max_size=5),
    st.lists(st.sampled_from(["3/40", "5.2 (1.3)", "1 (0 to 2)", "t(8) = 2"]), max_size=5),
)
# A pattern that backtracked without bound would never come back from these.
@example("MD (95% CI)", ["1," * 59 + "x", "1" * 119 + "x", "1 (" + "1,1." * 29], [])
@example("MD (95% CI)", ["1,1." * 50_000], ["1 (0 to 2)"])
def test_any_text_keeps_its_rows(header, noise, sound):
    for part in parts_of(header, noise + sound):
        assert len(part.values) == len(noise + sound)
