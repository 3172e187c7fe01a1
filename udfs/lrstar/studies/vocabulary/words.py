"""The headers that people, metafor, meta, RevMan, CMA, SPSS, Stata and statsmodels use.

All are in lower case, without spaces or punctuation. A stem is a role without its arm.
"""

from itertools import product


def _by_word(spellings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _joined(*parts: str) -> str:
    """Every way to take one word from each part, where - is none."""
    return " ".join("".join(each).replace("-", "") for each in product(*map(str.split, parts)))


_IN_ANALYSIS = "- " + _joined("in from", "- the", "analysis metaanalysis ma")
_NUMBERED = "id no nr num number code"
NUMBERING = _set(_NUMBERED)
_AT_RISK = "person patient participant subject man woman women child catheter device ventilator"
KINDS_OF_EVENT = _set("deaths death responders died dead infections relapses recurrences fractures")
# Estimates whose header says that they are no ratio.
ADDITIVE = _set("yi te metaes diff difference b beta coef coefficient coeff slope givmean")
# These keep their meaning among other words: "Zinc mean", "SE of log OR".
TERMS = _by_word(
    {
        "estimate": "estimate est esize effectsize effectestimate pointestimate es yi beta coef "
        "coefficient",
        "se": "se sei sem stderr stderror standarderror",
        "variance": "variance var vi",
        "lower": "lower lb ll lcl lci lowerlimit lowerbound",
        "upper": "upper ub ul ucl uci upperlimit upperbound",
        "mean": "mean means m average avg",
        "sd": "sd s stdev stddev std stddeviation standarddeviation",
        "median": "median mdn iqr",
        "n": "n total totals size samplesize participants patients subjects randomised randomized "
        "analysed analyzed pairs",
        "events": f"events event ev x cases successes {' '.join(KINDS_OF_EVENT)}",
        "nonevents": "nonevents nonevent noevents noevent failures nonresponders noncases "
        "survivors alive",
        "time": f"{_joined(_AT_RISK, 'time years months weeks days')} py pys pyrs pyears pyar pyfu "
        "timeatrisk yearsatrisk daysatrisk exposuretime",
        "oe": "oe",
    }
)
# These mean something only as a whole header.
HEADERS = TERMS | _by_word(
    {
        "estimate": f"effect {' '.join(ADDITIVE)}",
        "se": "sete metase stderrormean effectse givse",
        "variance": "samplingvariance vz varz",
        "lower": "low lo cistart conf",
        "upper": "up high hi ciend interval",
        "df": "df dof degreesoffreedom effectdf",
        "level": "level conflevel confidencelevel cilevel",
        "mean": "mi samplemean xbar",
        "sd": "sdi samplesd",
        "sigma": "sigma σ knownsd populationsd",
        "n": "ni trials",
        "events": "xi",
        "time": "ti",
        "r": "r ri cor corr correlation pearsonr pearsonsr prepostr prepostcorrelation "
        "rprepost correlationcoefficient",
        "z": "z zval zvalue zscore zstat zstatistic zratio",
        "t": "t tval tvalue tstat tstatistic tratio",
        "statistic": "statistic teststatistic",
        "p": "p pval pvalue sig sig2tailed ptwosided twosidedp ptwotailed twotailedp "
        "pvaluetwosided pvaluetwotailed pz pt prz prt",
        "oe": "ome ominuse observedminusexpected observedexpected obsexp",
        "c": "c",
        "mu1": "mu1 μ1",
        "mu2": "mu2 μ2 mu0 μ0",
        "prior_h1": "priorh1 prior",
        "loss_i": "lossi",
        "loss_ii": "lossii",
        "side": "side",
        "year": "year yr studyyear yearofstudy publicationyear pubyear yearofpublication",
        "outcome": "outcome outcomes endpoint outcomename outcomemeasure",
        "arm": "arm group treatment trt treat condition intervention studyarm treatmentarm "
        "treatmentgroup armname",
        "measure": "measure effectmeasure effecttype estype effectsizetype measuretype metric sm "
        "typeofeffect estimatetype effectmetric",
        "unit": _joined("- y outcome response", "unit units", "- ofmeasure measurement"),
        "include": _joined("include included inclusion use keep eligible", "- yn", _IN_ANALYSIS),
        "exclude": _joined("exclude excluded exclusion", "- yn", _IN_ANALYSIS),
        "direction": "direction scaledirection effectdirection directionofeffect higherisbetter "
        "higherbetter highbetter lowerisbetter lowerbetter reverse reversed reversescored "
        "reversecoded sign favours favors "
        "directionofbenefit directionofscale favourabledirection favorabledirection "
        + _joined("higher lower", "score scores", "- is means indicates", "- better"),
    }
)
# The stems of columns that are not read as numbers. The empty one is that of an unknown header.
LABEL_STEMS = _set("study year outcome arm measure direction side unit include exclude") | {""}
INCLUDED, EXCLUDED = _set("include included"), _set("exclude excluded")
YES, NO = _set("yes y true 1 x"), _set("no n false 0")
AUTHOR_WORDS = _set("author authors firstauthor authorname authoryear authorandyear")
# The columns that may name a study, the likeliest first.
STUDY_WORDS = (
    _set(f"{_joined('study', f'- {_NUMBERED} name label')} studlab slab studyorsubgroup"),
    _set(f"{_joined('trial paper article publication', f'- {_NUMBERED} name')} papno"),
    _set("id"),
    AUTHOR_WORDS,
)
# These name it only where nothing else does.
CLUSTER_WORDS = _set(
    f"id1 {_joined('pub ref reference citation', _NUMBERED)} sampleid clusterid cohortid"
    " experimentid"
)
CITATION_WORDS = _set("reference references ref citation cite")
NAME_WORDS = CITATION_WORDS | _set("name source label title shorttitle acronym studyyear")

ARMS = _by_word(
    {
        "1": "e exp experimental t trt tx treat treated treatment int intervention active exposed "
        "ig tightcontrol strictcontrol intensivecontrol",
        "2": "c ctl ctrl con cont contr control controls placebo comparator comparison sham "
        "usualcare standardcare tau waitlist untreated unexposed nonexposed notreatment vehicle "
        "cg pbo",
        "pre": "pre pretest before baseline",
        "post": "post posttest after followup final",
    }
)
# These mark the control only where the other arm has no such word.
LIKELY_CONTROLS = _set(
    "standard conventional usual routine reference soc saline none without never pla plac"
)
OF_CONTROLS = _set("active only alone care condition type name matching")
# A letter or digit after one of these belongs to its name, and marks no arm.
LETTERED = _set("vitamin vit omega hepatitis factor protein type phase stage grade")
FILLERS = _set("of the in for with group arm number no num value i")
QUALIFIERS = _set(
    "adjusted adj crude unadjusted unbiased logrank ci confidence interval conf limit effect "
    "natural"
)
LOGS = _set("log ln")
# A header with one of these holds nothing that we weigh, whatever else it says.
NEVER_WEIGHED = _set("age aged geometric")
# Nor does one with these, unless the table has no other results.
DESCRIBING = NEVER_WEIGHED | _set(
    "dose dosage weeks week months duration bmi male males female females sex gender "
    "women date sessions quality education"
)


def _compact() -> dict[str, tuple[str, str]]:
    """Headers with no gap between a stem and its arm: m1i, nc, meanctrl, cilower."""
    marks = ARMS | {each + arm: arm for arm in "123" for each in ("", "g", "group", "arm")}
    joined = {
        word: (stem, arm)
        for term, stem in TERMS.items()
        if stem in PER_ARM
        for mark, arm in marks.items()
        for word in (term + mark, mark + term, f"{term}{mark}i")
    }
    for word in _set("cm em ex tx set sec st sc me es ts cs ese est ev eve"):
        joined.pop(word, None)
    ends = _by_word({"lower": "lower low lo lb l ll", "upper": "upper up upp high hi ub u ul"})
    for end, stem in ends.items():
        for interval in ("ci", "conf"):
            joined[end + interval] = joined[interval + end] = stem, ""
    roles = {
        "mean1": "y1",
        "mean2": "y2",
        "mean3": "y3",
        "events1": "ai tpos ee",
        "events2": "cpos ec",
        "nonevents1": "bi tneg",
        "nonevents2": "di cneg",
        "time1": "t1i pt1",
        "time2": "t2i pt2",
    }
    return joined | {word: (role[:-1], role[-1]) for word, role in _by_word(roles).items()}


PER_ARM = ("mean", "sd", "se", "median", "n", "events", "nonevents", "time")
COMPACT = _compact()
# A column with one of these stems bears on the result: it is used, or the summary says that not.
TELLING_STEMS = _set(
    "sigma variance lower upper estimate ratio reduction r oe z t statistic p df"
).union(PER_ARM)
# What the setting `columns` can say that a column holds.
ROLES = tuple(
    dict.fromkeys(
        [*HEADERS.values(), "ratio", "study", *(stem + arm for arm in "12" for stem in PER_ARM)]
    )
)
