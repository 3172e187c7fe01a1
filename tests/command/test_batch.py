import csv
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner

from lrstar.files.write import batches, workbook
from lrstar_addin import cli

RISKY = [
    "=1+1",
    "+cmd",
    "-x",
    "@SUM(A1)",
    "-5",
    "007",
    "NA",
    'a "b", c',
    "<r>x</r>",
    "http://example.org",
    "1.10",
]


@pytest.fixture
def batch(tmp_path, monkeypatch):
    """In this process, which is quicker. Gives the bytes of the output file."""
    monkeypatch.chdir(tmp_path)

    def written(content, output, *options):
        (tmp_path / "in.csv").write_bytes(content)
        result = CliRunner().invoke(
            cli.lrstar, ["batch", "in.csv", "-o", output, *options], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        assert (tmp_path / "in.csv").read_bytes() == content
        return (tmp_path / output).read_bytes()

    return written


def risky_table():
    saved = io.StringIO()
    csv.writer(saved).writerows(
        [["=study", "yi", "vi"], *([name, "-0.40", "0.04"] for name in RISKY)]
    )
    return saved.getvalue().encode()


def test_text_stays_text_in_csv(batch):
    header, *rows = csv.reader(io.StringIO(batch(risky_table(), "out.csv").decode()))
    assert [header[0], *(row[0] for row in rows)] == [
        "'" + each for each in ["=study", *RISKY[:4]]
    ] + RISKY[4:]
    assert {row[1] for row in rows} == {"-0.40"}


def test_text_stays_text_in_xlsx(batch):
    content = batch(risky_table(), "out.xlsx", "--by", "=study")
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert [str(cell.value) for cell in book["Results"]["A"]] == ["=study", *RISKY]
    assert not any(
        cell.data_type == "f" or cell.hyperlink for sheet in book for row in sheet for cell in row
    )


@pytest.mark.parametrize(
    "encoding, saved, begins",
    [
        ("cp1252", "study;yi;vi\r\nMüller;-0,5;0,25\r\n", "Müller;-0,5;0,25;-0,5;0,5;"),
        ("utf-8-sig", "study;yi;vi\nMüller;-0.5;0.25\n", "Müller;-0.5;0.25;-0.5;0.5;"),
        ("utf-16", "study\tyi\tvi\nMüller\t-0.5\t0.25\n", "Müller\t-0.5\t0.25\t-0.5\t0.5\t"),
        ("utf-8", 'study,yi,vi\nMiller,"-0,5","0,25"\n', '"Miller","-0,5","0,25","-0,5","0,5",'),
        ("cp1252", "sep=;\nstudy;yi;vi\nMüller;-1;4\n", "Müller;-1;4;-1;2;"),
    ],
)
def test_csv_is_saved_as_the_input_was(batch, encoding, saved, begins):
    written = batch(saved.encode(encoding), "out.csv")
    assert written[:4] == saved.encode(encoding)[:4]
    assert written.decode(encoding).splitlines()[-1].startswith(begins)


def test_among_semicolons_a_point_is_not_presumed_decimal(batch):
    assert b"could mean 1.6 or 1600" in batch(b"mean;sd;n\n1.600;250;30\n950;120;40\n", "out.csv")


def test_many_batches_keep_their_rows_in_order(batch, monkeypatch):
    monkeypatch.setattr(batches, "_BATCH_ROWS", 7)
    written = batch(("z\n" + "".join(f"{row}\n" for row in range(100))).encode(), "out.csv")
    assert pd.read_csv(io.BytesIO(written)).log_lrstar.tolist() == [
        -2 * row**2 for row in range(100)
    ]


def test_the_workbook_is_ready_to_show(batch):
    content = batch(b"study,or,lower,upper\nA,0.5,0.25,1\nB,0.8,0.4,1.6\n", "out.xlsx")
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert book.sheetnames == ["Results", "Pooled", "Summary", "Forest", "Each left out"]
    assert (book["Results"].freeze_panes, book["Results"].auto_filter.ref) == ("B2", "A1:T3")
    assert book["Results"]["B2"].value == 0.5
    assert "Odds ratio 0.6325" in str(list(book["Summary"].values))  # √(0.5 × 0.8)
    assert b"<c:logBase" in zipfile.ZipFile(io.BytesIO(content)).read("xl/charts/chart1.xml")


def test_more_rows_than_excel_holds_are_refused(batch, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_SHEET_ROWS", 3)
    with pytest.raises(ValueError, match="do not fit an Excel sheet"):
        batch(b"z\n1\n2\n3\n", "out.xlsx")


def test_a_pipe_gets_csv_alone_and_a_bad_row_does_not_stop_the_rest(run, tmp_path):
    (tmp_path / "in.csv").write_text("mean,sigma,n\n9.1,3,16\n9.1,0,16\n")
    result = run("batch", "in.csv", "--mu1", "7", "--mu2", "10", "--loss-ii", "30", "--c", "-1e1")
    good, bad = csv.DictReader(io.StringIO(result.stdout))
    assert (result.returncode, good["decision"], bad["decision"]) == (0, "H1", "")
    assert "H1: mean is 7" in result.stderr


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["missing.csv"], "Cannot read missing.csv"),
        (["in.csv", "-o", "./in.csv"], "never changed"),
        (["in.csv", "-o", "out.pdf"], "must end in"),
        (["in.csv", "--prior", "1"], "strictly between 0 and 1"),
        (["in.csv"], "No row has results: se must be above 0"),
    ],
)
def test_a_failure_is_a_plain_message(run, tmp_path, arguments, words):
    (tmp_path / "in.csv").write_text("estimate,se\n1,0\n")
    result = run("batch", *arguments)
    assert result.returncode == 1
    assert words in result.stderr
    assert "Traceback" not in result.stderr
