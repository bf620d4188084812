"""Students' own files: which of several counts, and what is said of the rest."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from f1tutor import InputError, quiz
from f1tutor.quiz.manifest import Manifest
from f1tutor.quiz.returns.finding import Pile
from f1tutor.quiz.returns.intake import take_in
from f1tutor.quiz.returns.notices import Mention, roll, told
from tests.quiz.classroom import table
from tests.quiz.returns.handing_in import QUIZ, answers, folder, grade, offered, sheet

NOTEBOOK = (QUIZ.parent / "returned/002_Student-2.ipynb").read_text("utf-8")


def test_the_time_in_the_file_decides_and_not_the_files_time_or_order(handed):
    later, earlier = answers(handed[0], at="09:30-01:00"), answers(handed[0], False, "10:00Z")
    blank = answers(handed[0], at="12:00Z", only=0)
    folder("in", {"a (1).json": later, "a.json": earlier, "b.json": blank})
    os.utime("in/a (1).json", (1, 1))
    grades, notices = grade("in")
    assert grades == grade("in/a (1).json", "in/a.json")[0] == [100, None, None]
    assert "in/a (1).json overrules in/a.json" in notices
    assert grade("in", "in/a.json")[0] == [0, None, None]


def test_a_later_save_replaces_only_the_problems_that_it_answers(handed):
    saves = {"a": answers(handed[0], at="10:00Z"), "b": answers(handed[0], False, "11:00Z", only=2)}
    row = quiz.grade(QUIZ, folder("in", saves)).rows[0]
    assert (row["problem_1"], row["problem_2"]) == (10, 0)


@pytest.mark.parametrize(
    ("times", "browsers"),
    [
        ((None, None), ("", "")),
        ((None, "10:00Z"), ("", "one")),
        (("10:00Z", "10:00Z"), ("one", "one")),
        (("10:00", "11:00Z"), ("one", "one")),
        (("10:00Z", "11:00Z"), ("one", "another")),
        (("10:00Z", "11:00Z"), (None, None)),
    ],
)
def test_saves_that_differ_are_held_unless_their_author_and_order_are_known(
    handed, times, browsers
):
    one, two, _ = handed
    files = {"ab"[n]: answers(one, not n, times[n], browser=browsers[n]) for n in (0, 1)}
    grades, notices = grade(folder("in", files | {"c": answers(two), "d": answers(two)}))
    assert grades == [None, 100, None]
    assert [grade("in", name)[0][0] for name in offered(notices)] == [100, 0]


@pytest.mark.parametrize(
    ("earlier", "later", "browser"),
    [
        ("monday/a", "friday/a", "one"),
        ("Student 1_7_assignsubmission_file/a", "Student 1_7_assignsubmission_file/b", "another"),
    ],
)
def test_one_browser_or_one_upload_shows_a_resubmission(handed, earlier, later, browser):
    first, second = (
        answers(handed[0], False, "10:00Z"),
        answers(handed[0], True, "11:00Z", None, browser),
    )
    assert grade(folder("in", {earlier: first, later: second}))[0][0] == 100


def test_a_file_of_unknown_author_counts_only_if_it_repeats_the_others_answers(handed):
    one, two, _ = handed
    folder("in", {"begun": answers(one, only=1), "whole": answers(one), "two": answers(two)})
    grades, notices = grade("in")
    assert grades[0] == 100
    assert '"in/whole" counts, as it repeats and adds to "in/begun". Nothing shows' in notices
    upload = folder("lms", {"Student 1_7_assignsubmission_file/a": answers(one, only=1)})
    assert grade(upload, "in")[0][0] is None
    folder("in", {"whole": answers(one, only=2)})
    assert grade("in")[0][0] is None


@pytest.mark.parametrize("where", ["in", "in/Student 1_7_assignsubmission_file"])
def test_an_earlier_save_does_not_stand_in_for_a_damaged_one(handed, where):
    one, two, _ = handed
    folder(where, {"a": answers(one, False, "10:00Z"), "b": answers(one, at="11:00Z")[:200]})
    grades, notices = grade(folder("in", {"c": answers(two)}))
    assert grades == [None, 100, None]
    assert grade("in", *offered(notices))[0] == [0, 100, None]


def test_a_blank_file_gets_no_zero_if_the_answers_may_be_in_another(handed):
    for n, only in enumerate((0, None)):
        files = {"a.json": answers(handed[n], only=only), "working.pdf": "%PDF"}
        folder(f"in/Student {n + 1}_{n}_assignsubmission_file", files)
    grades, notices = grade("in")
    assert grades == [None, 100, None]
    assert grade("in", *offered(notices))[0] == [0, 100, None]
    assert grade("in", sheet([["001", 1, "", "", "10"]], "points"))[0] == [68.97, 100, None]


def test_if_nobody_is_graded_every_reason_is_on_a_page_until_somebody_is(handed):
    files = {f"{n}{right}": answers(x, right) for n, x in enumerate(handed) for right in (0, 1)}
    with pytest.raises(InputError, match=r"Every reason is in grades-ungraded\.html"):
        grade(folder("in", files | {"scan.pdf": "%PDF"}))
    page = Path("grades-ungraded.html").read_text("utf-8")
    assert all(f"in/{name}" in page for name in (*files, "scan.pdf"))
    assert not Path("grades.csv").exists()
    assert grade("in", "in/01")[0] == [100, None, None]
    assert not Path("grades-ungraded.html").exists()


def test_a_date_in_a_students_own_file_is_not_worked_out_as_a_subtraction(handed):
    stored = json.loads(answers(handed[0]))
    stored["answers"][0]["answer"] = "2027-03-04"
    assert "1 unreadable answer" in grade(folder("in", {"a": json.dumps(stored)}))[1]


def test_a_notebook_is_known_by_its_content_and_has_no_time(handed):
    folder("in", {"a.ipynb.json": NOTEBOOK, "b.txt": answers(handed[0]).encode("utf-16")})
    assert grade("in")[0] == [100, 100, None]
    folder("in", {"later.ipynb": NOTEBOOK.replace("84000", "1")})
    assert grade("in")[0] == [100, None, None]


def test_a_students_file_cannot_give_points(handed):
    stored = json.loads(answers(handed[0], only=0))
    stored["answers"] = [row | {"points": "100%"} for row in stored["answers"]]
    assert grade(folder("in", {"a": json.dumps(stored | {"checked": "yes"})}))[0][0] == 0


@pytest.fixture
def redrawn(handed):
    """The quiz once problem 2 of student 001 is replaced, and a file that answers the new one."""
    path = Path(shutil.copytree(QUIZ, "q"), "instructor/manifest.json")
    stored = json.loads(path.read_text())
    old, other, _ = stored["papers"]
    new = old | {"code": "q00000000001", "problems": [old["problems"][0], other["problems"][1]]}
    stored |= {"version": 2, "replaced": [old], "papers": [new, *stored["papers"][1:]]}
    path.write_text(json.dumps(stored))
    manifest = Manifest(Path("q"))
    return answers(manifest.paper(manifest.entries[0]), only=2)


def test_a_return_to_a_replaced_paper_counts_only_for_the_problems_that_stayed(handed, redrawn):
    folder("in", {"old": answers(handed[0]), "b": answers(handed[1])})
    grades, notices = grade("in", built="q")
    assert grades == [None, 100, None]
    assert f"{handed[0].code}, from before you redrew problem 2" in notices
    marked = sheet([["001", 2, "", "", "4.5"]], "points")
    assert grade("in", marked, built="q")[0][0] == 100
    assert grade("in", folder("make-up", {"new": redrawn}), built="q")[0][0] == 100


def test_a_sheet_must_say_which_of_a_students_papers_it_answers(handed, redrawn, key):
    grades, notices = grade(sheet(key), built="q")
    assert grades == [None, 100, 100]
    assert "more than one paper" in notices
    rows = [["001", *row.values(), "q00000000001"] for row in json.loads(redrawn)["answers"][10:]]
    rows += [[*row, handed[0].code] for row in key[:19]]
    assert grade(sheet(rows, "paper"), built="q")[0][0] == 100


def test_version_1_returns_grade_whether_or_not_their_sheet_is_named():
    returned = QUIZ.parent / "returned"
    quiz.grade(QUIZ, [returned, returned / "answer-sheet.csv"])
    assert table("grades.csv") == table(QUIZ.parent / "grades.csv")


def test_long_lists_are_cut_short_and_kept_whole_for_the_report():
    names = [f"Student {number}" for number in range(152)]
    [missing] = roll("Missing", names)
    assert missing.line.startswith("Missing: Student 0, Student 1, Student 2 and 149 more.")
    [alike] = told("Not graded", [Mention(name, f"{name} is a photo.") for name in names])
    assert alike.line.endswith("is a photo. The same goes for 151 more.")
    *shown, rest = told("Held", [Mention(name, f"{name}: see {name}.json") for name in names])
    assert (len(shown), len(rest.cases), len(alike.cases), len(missing.cases)) == (
        12,
        140,
        151,
        152,
    )


def test_what_may_change_a_grade_comes_first(handed):
    one, two, _ = handed
    files = {
        "a.pdf": "%PDF",
        "b": answers(two, only=0),
        "y": answers(one),
        "z": answers(one, False),
    }
    headings = [line.partition(":")[0] for line in grade(folder("in", files))[1].splitlines()]
    assert [heading.split()[0] for heading in headings] == ["Held", "Not", "Answered", "Missing,"]


JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text("1q. "),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["problem", "part", "answer"]), inner)
    ),
    max_leaves=4,
)


@settings(max_examples=30)
@given(st.sampled_from(["version", "student", "paper", "saved", "answers", "cells"]), JSON)
def test_any_change_to_a_saved_file_is_taken_or_reported(handed, field, value):
    folder("in", {"a": json.dumps(json.loads(answers(handed[0])) | {field: value})})
    returns = take_in(Manifest(QUIZ), Pile("in", []))
    assert returns.scripts or returns.notices


@pytest.mark.parametrize(("browser", "is_kept"), [("one", False), ("another", True)])
def test_only_a_browser_that_held_an_answer_can_have_cleared_it(handed, browser, is_kept):
    later = json.loads(answers(handed[0], at="11:00Z", browser=browser))
    later["answers"] = later["answers"][:1] + [x | {"answer": ""} for x in later["answers"][1:]]
    upload = "Student 1_71_assignsubmission_file"
    files = {f"{upload}/a": answers(handed[0], at="10:00Z"), f"{upload}/b": json.dumps(later)}
    assert (grade(folder("in", files))[0][0] == 100) == is_kept


def test_pasted_answers_count_and_a_bare_page_holds_its_student(handed):
    files = {
        "1.json": answers(handed[0], right=False, at="10:00Z"),
        "final.txt": f"My answers:\n{answers(handed[0], at='11:00Z')}\nThanks",
        "page.html": f"<html>Paper {handed[1].code}",
        "3.json": answers(handed[2]),
    }
    grades, notices = grade(folder("in", files))
    assert grades == [100, None, 100]
    assert notices.startswith("Held: Student 2")
    assert "Held" not in grade("in/3.json", folder("students", {"2.html": files["page.html"]}))[1]


def test_a_grade_that_reverts_when_its_correction_is_left_out_is_named(handed):
    returned = folder("in", {"1.json": answers(handed[0], right=False)})
    before, _ = grade(returned, sheet([["001", 1, "", "", "100%"]], "points"))
    after, notices = grade(returned)
    assert before[0] > after[0] == 0
    assert re.search(r"earlier results: Student 1 \(001\) from \d.* to 0 of", notices)


def test_no_gradebook_is_written_without_a_correction_that_counted_last_time(handed):
    returned = folder("in", {"1.json": answers(handed[0], right=False)})
    correction = sheet([["001", 1, "", "", "100%"]], "points")
    corrected, _ = grade(returned, correction)
    late = folder("late", {"2.json": answers(handed[1])})
    with pytest.raises(InputError, match=r"also named sheet\.csv.*for Student 1"):
        grade(returned, late, out="moodle.csv", gradebook="moodle")
    assert not Path("moodle.csv").exists()
    assert grade(out="moodle.csv", gradebook="moodle")[0] == corrected
    _, notices = grade(returned, correction, late)
    assert "before you use it: moodle.csv" in notices
    assert grade(returned, out="moodle.csv", gradebook="moodle", replace=True)[0][0] == 0


def test_another_file_may_take_the_place_of_a_correction(handed):
    returned = folder("in", {"1.json": answers(handed[0], right=False)})
    grade(returned, sheet([["001", 1, "", "", "100%"]], "points"))
    second = sheet([["001", 1, "", "", "50%"]], "points", name="second.csv")
    assert "also named" not in grade(returned, second, gradebook="moodle")[1]


def test_the_files_of_last_time_move_with_the_course_and_are_never_the_key(handed, monkeypatch):
    Path("course").mkdir()
    grade(folder("course/in", {"1.json": answers(handed[0], right=False)}), out="course/a.csv")
    grade(folder("course/fresh", {"1.json": answers(handed[0])}), out="course/b.csv")
    grade(QUIZ / "instructor/key.csv", out="course/rehearsal.csv")
    monkeypatch.chdir(Path("course").rename("moved"))
    assert grade(out="a.csv")[0] == [100, None, None]
    Path("fresh").rename("elsewhere")
    with pytest.raises(InputError, match="last grading named fresh, which is not there"):
        grade(out="a.csv")


def test_sections_that_are_graded_apart_are_not_taken_for_each_other(handed):
    grade(folder("a", {"1.json": answers(handed[0])}), out="a.csv")
    _, notices = grade(folder("b", {"2.json": answers(handed[1])}), out="b.csv", gradebook="moodle")
    assert "out of date" not in notices and "differ" not in notices
    with pytest.raises(InputError, match=r"left out students who are in a\.csv"):
        grade(out="moodle.csv", gradebook="moodle")
    with pytest.raises(InputError, match=r"nothing from 001, but a\.csv has"):
        quiz.term("b.csv", absent_as_zero=True)
    grade("a", "b", out="all.csv")
    assert [row["percent"] for row in quiz.term("all.csv").rows] == [100, 100, None]


def test_a_fresh_download_does_not_hide_a_file_that_is_left_out(handed):
    first, again = (folder(name, {"1.json": answers(handed[0])}) for name in ("in", "fresh"))
    grade(first, folder("emailed", {"2.json": answers(handed[1])}))
    with pytest.raises(InputError, match=r"emailed.*for Student 2"):
        grade(again, out="moodle.csv", gradebook="moodle")


def test_a_grade_that_changes_in_a_fresh_download_is_named(handed):
    grade(folder("in", {"1.json": answers(handed[0])}))
    _, notices = grade(folder("fresh", {"1.json": answers(handed[0], right=False)}), out="m.csv")
    assert "earlier results: Student 1 (001) from 14.5 of 14.5 to 0" in notices


@pytest.mark.parametrize("then", [["fresh"], ["in", "other"]])
def test_a_correction_is_missed_after_a_fresh_download_or_another_section(handed, then):
    for name in ("in", "fresh"):
        folder(name, {"1.json": answers(handed[0], right=False)})
    grade("in", sheet([["001", 1, "", "", "100%"]], "points"), out="a.csv")
    grade(folder("other", {"2.json": answers(handed[1])}), out="b.csv")
    with pytest.raises(InputError, match=r"sheet\.csv.*for Student 1"):
        grade(*then, out="moodle.csv", gradebook="moodle")


def test_a_deleted_table_and_a_rehearsal_count_for_nothing(handed):
    grade(folder("in", {"1.json": answers(handed[0], right=False)}))
    grade("in", sheet([["001", 1, "", "", "100%"]], "points"), out="try.csv")
    Path("try.csv").unlink()
    assert "out of date" not in grade(QUIZ / "instructor/key.csv", out="key.csv")[1]
    assert grade(out="moodle.csv", gradebook="moodle")[0][0] == 0
