"""The slides' exercise, with data to change and answers that mark themselves."""

from lrstar_exercises.exercise import load_built_in
from lrstar_templates import styles
from lrstar_templates.book import Book
from lrstar_templates.exercises.questions import (
    FIRST_ROW,
    PRECISION,
    draw_notes,
    draw_questions,
    first_sheet,
)
from lrstar_templates.exercises.self_marking import SelfMarking
from lrstar_templates.page import Page

CHART_AT = "B14"
_LEFT = 53
_DATA = {
    "mean_h1": (7, styles.ANY_NUMBER),
    "mean_h0": (10, styles.ANY_NUMBER),
    "sigma": (3, styles.ABOVE_ZERO),
    "sample_size": (16, styles.COUNT),
    "sample_mean": (9.1, styles.ANY_NUMBER),
}
_RATIO = "LR_12(sample_mean,mean_h1,mean_h0,sigma,sample_size"


def draw(book: Book, key: bool) -> tuple[Page, SelfMarking]:
    """The marking's own sheet is to be drawn last."""
    exercise = load_built_in("butterfly")
    if key:
        title, subtitle = (
            f"{exercise.title} The key",
            "One set of right answers, which follow the data.",
        )
    else:
        title = exercise.title
        subtitle = f"Answer in the yellow cells before you open the next sheets. {PRECISION}"
    page = first_sheet(book, exercise, title, subtitle, _LEFT)
    page.section(f"B{FIRST_ROW}:C{FIRST_ROW}", "The data")
    for row, datum in enumerate(exercise.data, FIRST_ROW + 1):
        value, accepts = _DATA[datum.name]
        page.put(f"B{row}", datum.label, styles.LABEL)
        page.ask(f"C{row}", value, datum.name, accepts)
    draw_notes(page, exercise, FIRST_ROW + 1 + len(exercise.data), 80)
    marking = SelfMarking(book, exercise, "Fill in all the data first.")
    draw_questions(page, exercise, marking, _key_answers(marking.log_ratio) if key else None)
    page.sheet.set_selection(page.addresses["answer_ratio"])
    return page, marking


def _key_answers(log_ratio: str) -> dict[str, str]:
    """The slides' own choices while they work, and else the nearest power of ten that does."""
    turning = f"(-{log_ratio}/LN(10))"
    losses = {
        "keep": f"IF({turning}>0.01,1,10^MAX(INT({turning}-0.01),-300))",
        "reject": f"IF({turning}<1.47,30,10^MIN(INT({turning}+1.01),300))",
    }
    answers = {"answer_ratio": f'IF(ISNUMBER({log_ratio}),{_RATIO}),"")'}
    for part, ratio in losses.items():
        answers |= {
            f"{part}_loss_ratio": ratio,
            f"{part}_prior_odds": "1",
            f"answer_{part}_meaning": _meaning(part),
        }
    return {cell: f'=IFERROR({formula},"")' for cell, formula in answers.items()}


def _meaning(part: str) -> str:
    losses, decision = f"{part}_loss_ratio", f"{part}_decision"
    return (
        f'IF({decision}="","",IF({losses}=1,"The two errors cost the same",'
        f'"Missing a mimic costs "&{losses}&" times as much as a false alarm")'
        f'&IF({part}_prior_odds=1,", and neither species was expected more than the other","")'
        f'&". Calling the colony the "&IF({decision}="H1","mimic","model")&" then has the '
        'smaller expected loss.")'
    )
