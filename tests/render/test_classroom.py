from dataclasses import replace

from atomgraph.render.classroom import Classroom, Work


def classroom(*reports):
    return Classroom([Work(f"Pupil {number}", report) for number, report in enumerate(reports)])


def test_shared_mistakes_go_by_name_then_by_rule_and_doubts_stand_apart(corrected, doubted, consistent):
    unnamed = replace(corrected, findings=(replace(corrected.findings[0], mistake=None),))
    found = classroom(unnamed, corrected, doubted, corrected, consistent, unnamed, corrected, doubted)
    assert [(m.title, m.strength, *m.pupils.values()) for m in found.shared_mistakes()] == [
        ("Lost borrow", "proved", [1, 3, 6]),
        ("Sums", "proved", [0, 5]),
        ("Copying", "doubt", [2, 7]),
    ]


def test_one_pupil_s_mistake_and_a_model_s_guess_are_not_shared(refuted, suspect):
    assert classroom(refuted, suspect, suspect).shared_mistakes() == []


def test_a_row_has_the_line_only_as_surely_as_it_is_known(corrected, doubted, suspect):
    proved, doubt, guess = (classroom(report).rows().striptags() for report in (corrected, doubted, suspect))
    assert all(words in proved for words in ("Line 2 ", "sums", "Should be 84 - 19 = 65", "Lost borrow"))
    assert all(words in doubt for words in ("Line 3?", "Perhaps 56 + 8"))
    assert "Line" not in guess
