"""The one table of formulas that every host must agree with.

formulas.json was computed from the definitions in mpmath at 60 digits.
"""

import json
from pathlib import Path

from lrstar.cells import CellError
from lrstar.functions import BY_NAME, FUNCTIONS
from lrstar_addin.embedded.engine import _SPELLING, Engine
from tests.support.comparing import near

_TABLE = json.loads(Path(__file__).with_name("formulas.json").read_text())
_TWO = '{"study","yi","vi";"a",-0.4,0.04;"b",-0.1,0.01}'
CORE = [(case["formula"], case["expect"]) for case in _TABLE["core"]] + [
    ('=IF(BAYESDECIDE(LR_12(9.1,7,10,3,16),0.5,1,30)="H1",1,0)', 1.0),
    ("=BAYESDECIDE({0.5;2;-1})", [["H0"], ["H1"], ["#NUM!"]]),
    ("=BAYESDECIDE({0.5,2})", [["H0", "H1"]]),
    ('=POSTERIOR({1;"";"x";""})', [[0.5], ["#N/A"], ["#VALUE!"]]),
    ('=POSTERIOR({"3,0";"1,234";"300%"})', [[0.75], ["#VALUE!"], [0.75]]),
]
# By hand: z is -2 and -1, the weights 25 and 100, and Q = 25·0.24² + 100·0.06².
MORE = [(case["formula"], case["expect"]) for case in _TABLE["more"] + _TABLE["added"]] + [
    (f"=INDEX(LR_TABLE({_TWO}),2,8)", 8.0),
    (f'=INDEX(LR_TABLE({_TWO},{{"c",-0.2;"side","greater"}}),3,11)', "above -0.2"),
    (f"=INDEX(LR_POOL({_TWO}),2,3)", 1.8),
    (f"=INDEX(LR_SUMMARY({_TWO}),1,2)", "2 of 2 have results"),
    ("=INDEX(LR_REPORT(9.1,7,10,0,16),1,2)", "sigma must be above 0 and finite, not 0"),
    ("=BAYESRISK({1;3;4})", [[0.5, 0.5], [0.75, 0.25], [0.8, 0.2]]),
    ("=BAYESRISK({1;-1},0.5,2,4)", [[2.0, 1.0], ["#NUM!", "#NUM!"]]),
]
ALL = CORE + MORE
EXAMPLES = [
    (f"={formula}", [list(gives)] if isinstance(gives, tuple) else gives)
    for formula, gives, _ in (function.example for function in FUNCTIONS)
]


def as_rows(expected):
    return expected if isinstance(expected, list) else [[expected]]


def assert_gives(rows, expected, formula, relative=1e-11):
    assert rows == near(as_rows(expected), relative), formula


class Forwarding(Engine):
    """Parses the formula, and has another host calculate our functions in it.

    `host(name, arguments)` gets and gives rows of cells, with CellErrors for errors.
    """

    def __init__(self, host):
        super().__init__()
        self.add_sheet("Sheet1")
        self._host = host

    def _call(self, name, *given):
        def read(value):
            return (
                list(map(read, value))
                if type(value) is list
                else _SPELLING.read_error(value) or value
            )

        rows = self._host(BY_NAME[name].name, read(list(given)))
        rows = [
            [_SPELLING.write_error(cell) if type(cell) is CellError else cell for cell in row]
            for row in rows
        ]
        return rows[0][0] if len(rows) == len(rows[0]) == 1 else rows

    def check(self, cases):
        for formula, expected in cases:
            assert_gives(self.values_of("Sheet1", formula), expected, formula)
