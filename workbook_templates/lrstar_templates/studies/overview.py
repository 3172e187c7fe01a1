"""The settings and the pooled result."""

from lrstar.files import look
from lrstar.studies.settings import CHOICES
from lrstar_templates import styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page
from lrstar_templates.studies.calculation import on_own_scale, pooled
from lrstar_templates.studies.tables import MOST_STUDIES, results_below

CHART_AT = "B28"
_CHOICE = {name: styles.one_of(*words) for name, words in CHOICES.items()}
_SETTINGS = (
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
_POOLED = (
    ("Studies", "studies"),
    ("Effect", "effect"),
    ("Its standard error", "effect_se"),
    ("Estimate, on your own scale", "estimate"),
    ("H1 for LR*", "h1_star"),
    ("LR*", "lrstar"),
    ("One-sided p-value", "p_one_sided"),
    ("Posterior of H1, from LR*", "posterior_star"),
    ("Decision, from LR*", "decision_star"),
    ("LR, mu1 over mu2", "lr12"),
    ("Evidence", "evidence"),
    ("Posterior of mu1", "posterior"),
    ("Decision, from LR", "decision"),
)


def draw(book: Book) -> Page:
    page = Page(book, "Overview", [2, 10, 13, 42, 2, 26, 25, 25], landscape=False)
    page.head(
        "Weigh a table of studies",
        f"Clear the sheet Studies and paste up to {MOST_STUDIES:,} of your own at A1, with their "
        "headers. Each one's evidence is on the sheet Results.",
    )
    statuses = results_below("status")
    faulty = f'COUNTIF({statuses},"???????*")'  # any reason is longer than the header
    page.put(
        page.across(4),
        f'=IF(pooling_problem<>"","{styles.CROSS} "&pooling_problem,"{styles.TICK} Read as: "'
        '&first_method&". "'
        f'&IF({faulty}>0,{faulty}&" row(s) lack results; see status on the sheet Results. ","")'
        f'&IF({pooled("status", 0)}&""="ok","","Pooling: "&{pooled("status", 0)}&"."))',
        {**styles.FINDING, "font_size": 10},
        "reading",
        height=94,  # for the longest question; a merged cell does not grow
    )
    page.colour_marks(page.across(4))

    page.section("B5:D5", "Hypotheses and settings")
    page.row(
        "B6",
        ["Setting", "Value", "Meaning"],
        [styles.HEADING, styles.NUMBER_HEADING, {**styles.HEADING, "indent": 1}],
    )
    for row, (name, value, meaning, accepts) in enumerate(_SETTINGS, 7):
        page.put(f"B{row}", name, styles.LABEL)
        page.ask(f"C{row}", value, f"setting_{name}", accepts)
        page.put(f"D{row}", meaning, styles.REMARK)
    book.define("settings", page.reference(f"B7:C{6 + len(_SETTINGS)}"))

    page.section("F5:H5", "All studies pooled")
    page.row("F6", ["", "Common effect", "Random effects"], styles.NUMBER_HEADING)
    for row, (label, name) in enumerate(_POOLED, 7):
        page.put(f"F{row}", label, styles.LABEL)
        style = styles.digits(
            look.NUMBER_FORMATS.get("effect" if name == "estimate" else name, "General")
        )
        for model, column in enumerate("GH"):
            value = (
                on_own_scale(pooled("effect", model)) if name == "estimate" else pooled(name, model)
            )
            if name in ("lrstar", "lr12"):
                log = pooled(f"log_{name}", model)
                value = (
                    f'IF(AND(LEN({value})=0,ISNUMBER({log})),"10^"&FIXED({log}/LN(10),1,TRUE),'
                    f"{value})"
                )
            page.put(
                f"{column}{row}",
                f'=IF(pooling_problem="",{value},"")',
                style,
                f"{('common', 'random')[model]}_{name}",
            )
    i2 = pooled("i2", 1)
    page.put(
        page.across(27),
        f'=IF(pooling_problem<>"","",IF(ISNUMBER({i2}),"I² is "&FIXED(100*{i2},0)&"%: "'
        f'&IF({i2}=0,"the studies differ no more than chance would make them.",'
        f'IF({i2}<0.5,"the studies differ somewhat more than chance would make them.",'
        '"the studies differ widely, so quote the random effects.")),"")'
        '&" LR* is bold: quote its p-value beside it, and never multiply it across studies.")',
        styles.FINDING,
        height=34,
    )
    page.sheet.set_row(25, 6)
    return page
