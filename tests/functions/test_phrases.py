"""How numbers read in a sentence. Each is rounded by hand."""

from math import inf, log

import pytest

from lrstar.phrases import from_log, listed, percent, rounded, strength, typed

READINGS = {
    typed: {0.1 + 0.2: "0.3", -0.0: "0", -1234.567890123456: "-1234.56789012"},
    rounded: {
        -0.0: "0",
        0.123456: "0.1235",
        999.44: "999.4",
        1000: "1,000",
        -12345.6: "-12,346",
        999_999_999: "999,999,999",
        1e9: "1e+09",
    },
    from_log: {
        inf: "beyond any number",
        -inf: "0",
        0: "1",
        1e-13: "1",
        1.5e-12: "1.0000000000015",
        log(1.000123456): "1.00012",
        log(0.99998766): "0.9999877",
        log(1.0015678): "1.002",
        0.00105: "1.001",
        log(24.5325): "24.53",
        699.5: "6.152e+303",
        700: "about 10^304.006",
        -1000: "about 10^-434.294",
    },
    percent: {
        0.9991: "over 99.9%",
        0.999: "99.9%",
        0.12345: "12.3%",
        0.001: "0.1%",
        0.00099: "under 0.1%",
    },
    strength: {
        log(7.999): "weak",
        log(1 / 8): "moderate",
        log(31.999): "moderate",
        log(32): "strong",
        -log(100): "strong",
    },
    listed: {("a",): "a", ("a", "b", "c"): "a, b and c"},
}


@pytest.mark.parametrize("word", READINGS, ids=lambda word: word.__name__)
def test_a_number_reads_as_it_would_be_printed(word):
    assert {value: word(value) for value in READINGS[word]} == READINGS[word]
