"""The engine that works out the values stored in the workbooks."""

from lrstar_addin.embedded.engine import Engine
from tests.support.comparing import near


def test_a_formula_never_gets_the_result_of_one_on_another_sheet():
    engine = Engine()
    ratios = {"First": 1.0, "Second": 3.0, "Third": 9.0}
    for sheet, ratio in ratios.items():
        engine.add_sheet(sheet)
        engine.put(sheet, 0, 0, [[ratio], [ratio]])
    for sheet, ratio in [*ratios.items()] * 2:
        rows = engine.values_of(sheet, '=POSTERIOR(IF(A1:A2=""," ",A1:A2))')
        assert rows == near([[ratio / (1 + ratio)]] * 2, 1e-12)
