"""Small files that are damaged, or far larger than they look, are refused with the cause."""

import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest

import ssi
from helpers import table
from mini import KEY
from spreadsheets import edit

RUN = ["adjudicate", "t.csv", "--method", "majority"]


@pytest.fixture
def written(core_cli):
    table("t.csv", ("A bank by a bass", {"bank": "112", "bass": "122"}))

    def write(name):
        core_cli.ok(*RUN, "-o", name)
        return name

    return write


def rewrite_sheet(path, pattern, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet], count = re.subn(pattern, new, members[sheet], count=1)
    assert count
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('<row r="9"><c r="XFD9"><v>1</v></c></row>', "column XFD"),
        ('<row r="2000000000"><c r="A2000000000"><v>1</v></c></row>', "row 2,000,000,000"),
        ('<row r="2000000000"><c><v>1</v></c></row>', "row 2,000,000,000"),
        ('<row r="9"><c r="A9" t="s"><v>99999</v></c></row>', "not a readable .xlsx"),
    ],
)
def test_a_workbook_with_a_stray_or_a_broken_cell(core_cli, written, row, cause):
    rewrite_sheet(written("r.xlsx"), b"(?=</sheetData>)", row.encode())
    assert cause in core_cli.error("check", "r.xlsx")


def test_an_empty_cell_that_is_only_formatted_may_be_anywhere(written):
    rewrite_sheet(
        written("r.xlsx"), b"(?=</sheetData>)", b'<row r="999999"><c r="XFD999999" s="1"/></row>'
    )
    assert [token.item for _, token in ssi.read("r.xlsx").items()] == ["bank", "bass"]


@pytest.mark.parametrize("record", ["{}", "[]", '{"item": 3}', '{"item": "bass", "answers": 1}'])
def test_a_rows_record_of_another_shape(core_cli, written, record):
    edit(written("r.csv"), {"bass": {"record": record}})
    assert re.search("line 3.*'record'", core_cli.error("check", "r.csv"))


@pytest.mark.parametrize(
    ("field", "value"), [("confidence", "high"), ("status", "fine"), ("candidates", [{}])]
)
def test_a_decision_with_a_wrong_field(core_cli, written, field, value):
    first, second = Path(written("r.jsonl")).read_text().splitlines()
    Path("r.jsonl").write_text(f"{first}\n{json.dumps(json.loads(second) | {field: value})}\n")
    for command in ["report", "r.jsonl", "-o", "r.html"], [*RUN, "--previous", "r.jsonl"]:
        assert re.search(f"line 2.*{field}", core_cli.error(*command))


def test_a_wrong_byte_far_into_a_result_is_named_by_its_line(core_cli, written):
    first, second = Path(written("r.jsonl")).read_bytes().splitlines()
    Path("r.jsonl").write_bytes(first + b"\n" * 50_000 + second.replace(b"bass", b"b\xe4ss"))
    assert "line 50001: not UTF-8" in core_cli.error("check", "r.jsonl")


def test_a_remark_under_the_header_leaves_a_workbook_ssis_own(core_cli, written):
    book = openpyxl.load_workbook(written("r.xlsx"))
    book.active.insert_rows(2)
    book.active["B2"] = "Start from the bottom"
    book.save("r.xlsx")
    records = core_cli.records("adjudicate", "r.xlsx").values()
    assert [(r["senses"], list(r["answers"])) for r in records] == [
        ([KEY["shore"]], list("abc")),
        ([KEY["voice"]], list("abc")),
    ]


def test_a_name_is_text_in_a_releases_note(core_cli):
    Path("t.csv").write_text("item,text,lemma,[me](x),<b>\n1,A bank,bank,1,1\n")
    core_cli.ok(*RUN, "-o", "release")
    assert r"Annotators: \<b\>, \[me\](x)." in Path("release/README.md").read_text()
