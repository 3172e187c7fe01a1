"""The engine that works out the values stored in the workbooks."""

from lrstar_addin.embedded.engine import Engine


def test_a_formula_never_gets_the_result_of_one_on_another_sheet():
    engine = Engine()
    ratios = {"First": 1.0, "Second": 3.0, "Third": 9.0}
    for sheet in ratios:
        engine.add_sheet(sheet)
    for _ in range(3):
        for sheet, ratio in ratios.items():
            engine.put(sheet, 0, 0, [[ratio]])
        for sheet, ratio in ratios.items():
            assert engine.values_of(sheet, "=A1*2") == [[2 * ratio]]
