import json

from click.testing import CliRunner

from atomgraph.cli import main

PROBLEM = "A box holds 6 rows of 14 eggs. How many eggs does it hold?"


def test_by_compares_the_groups_of_a_file(tmp_path):
    rows = [
        {"problem": PROBLEM, "solution": f"6 * 14 = {total}. The answer is {total}.", "writer": writer}
        for writer, total in (("careful", 84), ("hasty", 74))
    ]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows) + "{broken\n")
    command = ["verify", str(tmp_path / "rows.jsonl"), "-j", "1", "--by", "writer", "--threshold", "0.3"]
    assert "--by needs --html" in CliRunner().invoke(main, command).stderr

    CliRunner().invoke(main, [*command, "--html", str(tmp_path / "page.html")], catch_exceptions=False)
    page = (tmp_path / "page.html").read_text("utf-8")
    for words in ('"col">careful<', '"col">hasty<', "suspect below 0.30", "The row could not be read."):
        assert words in page
