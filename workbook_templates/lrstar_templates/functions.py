"""The tour of every function, which is also the check to run in a real spreadsheet program."""

from lrstar.files import look
from lrstar.functions import FUNCTIONS, GROUPS
from lrstar.functions.declaration import Example, Function
from lrstar_templates import blanks, styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page

# What the add-in must do with cells, whichever function it is.
_CELL_RULES = {
    "Errors are real errors": Example(
        'IFERROR(POSTERIOR(-1), "caught")', "caught", "A ratio cannot be negative."
    ),
    "Arrays give arrays": Example(
        "POSTERIOR({1,3,9})", (0.5, 0.75, 0.9), "One formula fills three cells."
    ),
    "An error stays in its element": Example(
        "IFERROR(POSTERIOR({3,-1}), 99)", (0.75, 99), "The good element still has its result."
    ),
    "Skipped arguments take their defaults": Example(
        "BAYESDECIDE(0.5,,,4)", "H1", "The prior is 0.5 and the type I loss 1."
    ),
    "Numbers typed as text are read": Example(
        'POSTERIOR("3", "25%")', 0.5, "As when they were pasted from a web page."
    ),
}
_ROWS_ON_A_PAGE = 50
_IS_LIVE = "ISNUMBER(addin_probe+0*NOW())"  # NOW() keeps a stored tick from standing
_RESULT_COLUMNS = "DEFG"
_NUMBER = {"align": "right", "num_format": "0.0#####"}


def draw(book: Book) -> None:
    book.compiler = None  # the names themselves are what is checked
    page = Page(book, "Functions", [2, 66, 10, 12, 12, 12, 12, 5], landscape=False)
    page.sheet.fit_to_pages(1, 0)
    page.head(
        "Every lrstar function, live",
        "Each example is calculated here, and compared with a value worked out independently.",
    )
    row = 7
    breaks: list[int] = []
    offered = [each for each in FUNCTIONS if book.edition.has(each.name)]
    for title, group in GROUPS.items():
        if not (functions := [each for each in group if each in offered]):
            continue
        if row + 4 * len(functions) - max(breaks, default=0) > _ROWS_ON_A_PAGE:
            breaks.append(row - 1)
        page.section(page.across(row), title)
        for function in functions:
            page.put(
                page.across(row + 1),
                function.usage,
                {**styles.STRONG, "valign": "bottom", "font_color": look.NAVY},
                height=23,
            )
            page.put(
                page.across(row + 2),
                function.help,
                {**styles.PROSE, "valign": "top"},
                height=17 * (len(function.help) // 140 + 1),
            )
            _example(page, row + 3, function.example)
            row += 4
        row += 2
    breaks.append(row - 1)
    page.section(page.across(row), "Rules for cells")
    for rule, example in _CELL_RULES.items():
        page.put(
            page.across(row + 1),
            rule,
            {**styles.STRONG, "valign": "bottom", "font_color": look.NAVY},
            height=23,
        )
        _example(page, row + 2, example)
        row += 3
    page.sheet.set_h_pagebreaks(breaks)
    _verdict(page, f"H7:H{row}", len(offered) + len(_CELL_RULES))
    _blanks(page)
    _arguments(book, offered)


def _example(page: Page, row: int, example: Example) -> None:
    expected = example.values
    columns = _RESULT_COLUMNS[: len(expected)]
    code = {"font_name": "Consolas", "font_size": 9, "bg_color": look.PALE, "text_wrap": True}
    page.put(
        f"B{row}", f" ={example.formula}", code, height=26 if len(example.formula) > 64 else 19
    )
    page.put(f"B{row + 1}", example.meaning, {**styles.LABEL, **styles.NOTE})
    page.put(f"C{row}", "Gives", {**styles.NOTE, "align": "right", "bg_color": look.PALE})
    page.put(f"C{row + 1}", "Expected", {**styles.LABEL, **styles.NOTE, "align": "right"})
    live = {**_NUMBER, "bg_color": look.PALE}
    page.array(f"D{row}:{columns[-1]}{row}", f"={example.formula}", live)
    padding = [None] * (len(_RESULT_COLUMNS) - len(expected))
    page.row(f"{chr(ord(columns[-1]) + 1)}{row}", padding, live)
    page.row(
        f"D{row + 1}", [*expected, *padding], {**styles.LABEL, **_NUMBER, "font_color": look.GREY}
    )
    agrees = ",".join(
        f'{column}{row}&""={column}{row + 1}'
        if isinstance(value, str)
        else f"ABS({column}{row}-{column}{row + 1})<=0.000001*ABS({column}{row + 1})"
        for column, value in zip(columns, expected, strict=True)
    )
    mark = f'=IF(IFERROR(AND({_IS_LIVE},{agrees}),FALSE),"{styles.TICK}","{styles.CROSS}")'
    page.put(f"H{row}:H{row + 1}", mark, {**styles.LABEL, "align": "center", "font_size": 14})


def _verdict(page: Page, marks: str, checks: int) -> None:
    passed = f'COUNTIF({marks},"{styles.TICK}")'
    page.put(
        page.across(4),
        f'=IF(NOT({_IS_LIVE}),"{styles.CROSS} Nothing can be checked here: '
        'see the line at the top.",'
        f'IF({passed}={checks},"{styles.TICK} All {checks} checks pass.",'
        f'"{styles.CROSS} "&({checks}-{passed})&" of {checks} checks fail. '
        'Look for the crosses below."))',
        {**styles.FINDING, **styles.STRONG, "font_size": 14},
        "verdict",
        height=32,
    )
    advice = (
        "The file holds stored values. To check your own machine, enable editing and "
        "recalculate: Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in Calc."
    )
    page.put(page.across(5), advice, styles.NOTE)
    page.colour_marks(page.across(4))
    page.colour_marks(marks)


def _blanks(page: Page) -> None:
    """Passes the blank A2 with no guard, alone and in a range. A number can only come from a 0."""
    page.put("A3", 1, styles.UNSEEN)
    page.array("A4:A5", "=IFERROR(POSTERIOR(A2:A3),-1)", styles.UNSEEN, keeps_blanks=False)
    page.array("A6", "=IFERROR(POSTERIOR(A2),-1)", styles.UNSEEN, keeps_blanks=False)
    guard = blanks.guarded("A2:A9").replace('"', '""')
    page.put(
        page.across(6),
        '=IF(NOT(ISNUMBER(A5)),"",IF(A5<0,"",IF(OR(A4=0,A6=0),'
        f'"{styles.CROSS} This program passes blank cells to lrstar as 0, which gives wrong '
        'answers. The course workbooks guard against it. "'
        f'&"In your own formulas, write {guard} in place of A2:A9, and likewise for one cell.",'
        f'"{styles.TICK} This program does not turn blank data cells into 0.")))',
        styles.FINDING,
        "blank_cells",
        height=36,
    )
    page.colour_marks(page.across(6))


def _arguments(book: Book, offered: list[Function]) -> None:
    page = Page(book, "Arguments", [2, 14, 112], landscape=False)
    page.head(
        "Arguments",
        "Those in [brackets] may be left out. Any number may be a range, for a range of results.",
    )
    page.row("B4", ["Name", "Meaning"], styles.HEADING)
    described = {
        (each.name, each.full_help) for function in offered for each in function.parameters
    }
    for row, (name, words) in enumerate(sorted(described), 5):
        page.put(
            f"B{row}",
            name,
            {**styles.LABEL, **styles.STRONG},
            height=4 + 15 * (len(words) // 120 + 1),
        )
        page.put(f"C{row}", words, {**styles.LABEL, **styles.PROSE})
