"""Every number and every verdict in both reports, against the definitions in mpmath."""

import re
from itertools import product

import mpmath as mp
import pytest

import lrstar

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]\d+)?")
STAKES = [(0.3, 2, 7), (0.85, 5, 1.5), (0.04, 4.25, 123.456)]


def four_digits(value):
    return pytest.approx(float(value), rel=5.1e-4, abs=0)


def per_cent(chance):
    return pytest.approx(float(100 * chance), abs=0.051)


def assert_reads(text, wording, *numbers):
    """`wording` has a # for each number."""
    assert NUMBER.sub("#", text) == wording
    assert [float(each.replace(",", "")) for each in NUMBER.findall(text)] == list(numbers)


def assert_weighs(report, ratio, stakes, h1, rival):
    """Gives the posterior and the decision."""
    prior, loss_i, loss_ii = stakes
    posterior = prior * ratio / (prior * ratio + 1 - prior)
    risk = {rival: loss_ii * posterior, h1: loss_i * (1 - posterior)}
    chosen, other = sorted(risk, key=risk.get)
    for label, value in {
        "Prior probability of H1": prior,
        "Prior odds of H1": prior / (1 - prior),
        "Posterior odds of H1": posterior / (1 - posterior),
        "Posterior probability of H1": posterior,
        **{f'Expected loss of deciding "{name}"': loss for name, loss in risk.items()},
    }.items():
        assert report[label] == pytest.approx(float(value), rel=1e-10), label
    assert report["Decision"] == chosen

    def named(label):
        return report[label].replace(f'"{chosen}"', "CHOSEN").replace(f'"{other}"', "OTHER")

    assert_reads(
        named("Why").partition(" The data lean")[0],
        "Deciding CHOSEN has the smaller expected loss, # against #.",
        four_digits(risk[chosen]),
        four_digits(risk[other]),
    )
    assert ("lean the other way" in report["Why"]) == ((chosen == h1) != (ratio > 1))
    past = "below" if chosen == h1 else "above"
    assert_reads(
        named("A prior that would change it"),
        f"It would be OTHER with a prior probability of H1 {past} #.",
        four_digits(loss_i / (loss_i + loss_ii * ratio)),
    )
    first, second, past = (
        ("OTHER", "CHOSEN", "less") if chosen == h1 else ("CHOSEN", "OTHER", "more")
    )
    assert_reads(
        named("Losses that would change it"),
        f"Deciding {first} by mistake costs #, and {second} by mistake #. "
        f"If the first mistake cost {past} than #, you would decide OTHER.",
        loss_ii,
        loss_i,
        four_digits(loss_i * (1 - posterior) / posterior),
    )
    return posterior, chosen


@pytest.mark.parametrize("mean, stakes", list(product([8.125, 8.45, 8.6, 8.9], STAKES)))
def test_every_number_of_lr_report(mean, stakes):
    report = dict(lrstar.lr_report(mean, 7, 10, 3, 20, *stakes))
    se = 3 / mp.sqrt(20)
    ratio = mp.npdf(mean, 7, se) / mp.npdf(mean, 10, se)
    assert (report["What H1 says"], report["What H0 says"]) == ("The mean is 7.", "The mean is 10.")
    assert report["Data"] == f"A sample mean of {mean} from n = 20, with standard error 0.6708."
    assert report["Likelihood ratio, H1 over H0"] == pytest.approx(float(ratio), rel=1e-11)
    times = max(ratio, 1 / ratio)
    finding = "are # times as likely under a mean of # as under a mean of #."
    found = (four_digits(times), *((7, 10) if ratio > 1 else (10, 7)))
    word, favoured = "weak" if times < 8 else "moderate", "H1" if ratio > 1 else "H0"
    assert_reads(
        report["Evidence"], f"The data {finding} This is {word} evidence for {favoured}.", *found
    )
    posterior, chosen = assert_weighs(report, ratio, stakes, "H1", "H0")
    assert_reads(
        report["To quote"],
        f"The data (n = #) {finding} The probability of a mean of # goes from #% to #%. "
        f'The Bayes decision is "{chosen}".',
        *(20, *found, 7, per_cent(stakes[0]), per_cent(posterior)),
    )


@pytest.mark.parametrize(
    "mean, side, stakes", list(product([9.4, 10.3], ["less", "greater"], STAKES))
)
def test_every_number_of_lrstar_report(mean, side, stakes):
    report = dict(lrstar.lrstar_report(mean, 10, 3, 20, side, *stakes))
    se = 3 / mp.sqrt(20)
    z = (mean - 10) / se
    # LR* sets the sample mean against its mirror image in c.
    bold = mp.npdf(mean, mean, se) / mp.npdf(mean, 20 - mean, se)
    h1, rival = ("below", "above") if side == "less" else ("above", "below")
    favoured = "below" if mean < 10 else "above"
    ratio = bold if favoured == h1 else 1 / bold
    p_value = mp.ncdf(z) if side == "less" else 1 - mp.ncdf(z)
    assert report["What H1 says"] == f"The mean is {h1} 10."
    assert report["What its rival says"] == f"The mean is {rival} 10."
    assert report["Data"] == f"A sample mean of {mean} from n = 20, with standard error 0.6708."
    for label, value in {
        "z-score": z,
        "LR*, H1 over its rival": ratio,
        "One-sided p-value, small if H1 is favoured": p_value,
    }.items():
        assert report[label] == pytest.approx(float(value), rel=1e-11), label
    assert_reads(
        report["Evidence"], f"LR* favours a mean {favoured} #, # to #.", 10, four_digits(bold), 1
    )
    assert_reads(
        report["Caution"],
        "LR* is bold. If the true mean is close to #, the chance of an LR* this large for the "
        "wrong side is #%.",
        *(10, per_cent(mp.ncdf(-abs(z)))),
    )
    posterior, chosen = assert_weighs(report, ratio, stakes, f"{h1} 10", f"{rival} 10")
    assert_reads(
        report["To quote"].replace(f'"{chosen}"', "CHOSEN"),
        f"For a mean {h1} #, LR* is # (z = #, one-sided p = #). The probability of a mean {h1} # "
        "goes from #% to #%. The Bayes decision is CHOSEN.",
        *(10, four_digits(ratio), four_digits(z), float(mp.nstr(p_value, 3))),
        *(10, per_cent(stakes[0]), per_cent(posterior)),
    )


@pytest.mark.parametrize("mean", [7, 9.1])
def test_no_first_cell_looks_like_a_verdict_and_the_decision_keeps_its_row(mean):
    for report, decision_row, rows in (
        (lrstar.lr_report(mean, 7, 10, 3, 16), 12, 16),
        (lrstar.lrstar_report(mean, 8, 3, 16), 15, 19),
    ):
        assert not re.match(r"H[01]|below|above|[-\d]", report[0][0])
        assert (report[decision_row - 1][0], len(report)) == ("Decision", rows)


@pytest.mark.parametrize(
    "mean, stakes, cause",
    [
        (8.6, (0.7, 1, 1), "the prior outweighs"),
        (8.6, (0.9, 2, 1), "the prior outweighs"),
        (8.6, (0.5, 1, 3), "the losses outweigh"),
        (8.6, (0.4, 1, 9), "the losses outweigh"),
        (8.6, (0.6, 1, 1.5), "the prior and the losses outweigh"),
        (8.4, (0.3, 1, 1), "the prior outweighs"),
        (8.4, (0.5, 3, 1), "the losses outweigh"),
        (8.4, (0.4, 1.5, 1), "the prior and the losses outweigh"),
    ],
)
def test_what_outweighs_the_data_is_named(mean, stakes, cause):
    why = dict(lrstar.lr_report(mean, 7, 10, 3, 16, *stakes))["Why"]
    assert why.endswith(f". The data lean the other way, but {cause} them.")


def test_data_that_favour_neither_side_do_not_lean():
    report = dict(lrstar.lr_report(8.5, 7, 10, 3, 16, 0.5, 1, 3))
    assert "equally likely under a mean of 7 and a mean of 10." in report["Evidence"]
    assert report["Why"] == 'Deciding "H1" has the smaller expected loss, 0.5 against 1.5.'
    report = dict(lrstar.lrstar_report(10, 10, 3, 16))
    assert report["Evidence"].startswith("The sample mean is exactly 10,")
    assert report["Why"].endswith('a tie goes to "above 10".')


def test_a_tie_and_a_near_tie_are_told_apart():
    def why(loss_ii):  # ln LR is 1
        return dict(lrstar.lr_report(1.5, 1, 0, 1, 1, 0.5, float(mp.e), loss_ii))["Why"]

    assert why(1).endswith('a tie goes to "H0".')
    assert why(1.000001).endswith("though only just.")


@pytest.mark.parametrize(
    "mean, words",
    [
        (6.4, "a prior probability of H1 below 0.002732."),  # 1/(1 + e^5.9)
        (6.6, "prior odds of H1 below 0.002243 to 1."),  # e^-6.1
        (-5.6, "prior odds of H1 above 445.9 to 1."),
    ],
)
def test_an_extreme_prior_is_given_as_odds(mean, words):
    assert dict(lrstar.lr_report(mean, 1, 0, 1, 1))["A prior that would change it"].endswith(words)


def test_evidence_beyond_a_double_is_put_in_words():
    assert "p = 5.73e-300)" in dict(lrstar.lrstar_report(-37, 0, 1, 1))["To quote"]  # ncdf(-37)
    assert "p < 1e-300)" in dict(lrstar.lrstar_report(-37.06, 0, 1, 1))["To quote"]
    report = dict(lrstar.lrstar_report(-1e300, 0, 1e-300, 1))
    assert report["z-score"] == report["Posterior odds of H1"] == "beyond any number"
    assert report["Losses that would change it"].endswith(
        "No other costs would change the decision."
    )
    tiny = dict(lrstar.lrstar_report(20, 0, 1, 1))["LR*, H1 over its rival"]
    assert tiny == "about 10^-347.436"  # -800/ln 10
