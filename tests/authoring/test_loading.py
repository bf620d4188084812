"""An instructor's kind, from a file."""

import re
from importlib.resources import files

import pytest

import f1tutor
from f1tutor import KINDS, MISTAKES, InputError, generate, load_kinds
from f1tutor.study.exam.paper import Plan
from f1tutor.study.exam.sitting import Exam
from f1tutor.study.practice import Practice
from f1tutor.study.storage.progress import Progress, saved_progress
from f1tutor.study.summary import Summary
from tests.authoring.own_files import JACCARD, YOUDEN, kind_file, line_of

pytestmark = pytest.mark.usefixtures("passing_kinds")


def test_the_first_example_is_short_and_has_steps_hints_and_follow_through(tmp_path):
    assert len(YOUDEN.splitlines()) < 28
    [kind] = load_kinds(kind_file(tmp_path))
    problem = generate(kind.name, 1, 1)
    tp, fp, fn, tn = map(int, problem.givens.values())
    assert problem.key["j"] == f"{tp / (tp + fn) - fp / (fp + tn):.4f}"
    assert problem.key["j"] in str(problem.solution) and "Common mistake" in str(problem.solution)
    assert len(problem.part("j").hints) == 3
    carried = {"recall": "0.3137", "fpr": f"{fp}/{fp + tn}", "j": f"0.3137 - {fp}/{fp + tn}"}
    assert problem.check(carried)["j"].status == "carried"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def build(givens):", "def build(givens)", "SyntaxError: expected ':'"),
        ("from f1tutor import", "from neighbour import", "ModuleNotFoundError"),
        ("kit.draw_story(dice)", "kit.draw_story(dice, ['mars'])", "Unknown story 'mars'"),
        ("recall - fpr", "recall - 0.5", "TypeError: Quantities are exact"),
        ("recall - fpr", "recall.value - fpr.value", "TypeError: Write a formula with quantities"),
        ("givens.level == 1", "c.tp == 5", "TypeError: An expression never equals 5"),
        ("kit.story_of(givens)", "__import__('sys').exit()", "SystemExit"),
    ],
)
def test_a_fault_is_told_by_file_and_line_and_changes_nothing(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=f"ours.py, line {line_of(old)}: {cause}"):
        load_kinds(kind_file(tmp_path, {old: new}))
    assert "youden" not in KINDS and "j-added" not in MISTAKES


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("KIND = kit.Kind(", "KIND = (", "It makes no kind"),
        ('kit.Task("Find J.")', '"Find J."', "'Find J.', which is not a block"),
        ("recall + fpr}", "0.5}", "Quantities are exact"),
        ('{"j-added":', '{"j-adde":', "Unknown mistake 'j-adde'"),
        ("return kit.Problem", "kit.Problem", "`build` must return"),
        ("return kit.Givens", "kit.Givens", "must return Givens"),
        ('"youden"', '"f-beta"', "already a kind named 'f-beta'"),
    ],
)
def test_a_slip_in_using_the_toolkit_is_explained(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=f"ours.py.*{cause}"):
        load_kinds(kind_file(tmp_path, {old: new}))


@pytest.mark.parametrize(
    ("new", "cause"), [("()", "If better is a choice, it needs"), ('"XY"', "not among its options")]
)
def test_a_choice_must_offer_its_key(tmp_path, new, cause):
    with pytest.raises(InputError, match=cause):
        load_kinds(kind_file(tmp_path, {'["A", "B"]': new}, text=JACCARD))


def test_a_fault_in_a_later_draw_is_told_too(tmp_path):
    old = "kit.draw_story(dice)"
    load_kinds(kind_file(tmp_path, {old: f"1 // dice.between(0, 199) * 0 or {old}"}))
    with pytest.raises(InputError, match=f"ours.py, line {line_of(old)}: ZeroDivisionError"):
        for seed in range(2000):
            generate("youden", seed)


def test_a_file_may_register_its_kind_and_be_saved_on_windows(tmp_path):
    text = "\ufeff" + YOUDEN + "kit.register(KIND, [ADDED])\n"
    (tmp_path / "ours.py").write_bytes(text.replace("\n", "\r\n").encode())
    assert [kind.name for kind in load_kinds(tmp_path / "ours.py")] == ["youden"]


def test_loading_again_replaces_it_but_two_files_cannot_share_a_name(tmp_path):
    load_kinds(first := kind_file(tmp_path))
    second = kind_file(tmp_path, {"Adding the two rates": "Summed"}, "theirs.py")
    load_kinds(second)
    assert MISTAKES["j-added"].title == "Summed"
    with pytest.raises(InputError, match="both make a kind named 'youden'"):
        load_kinds([first, second])


def test_progress_opens_whole_when_the_kind_is_not_loaded(tmp_path):
    def summary():
        return Summary(Progress(saved_progress().log.path))

    card = f1tutor.practice("youden-2-1", kinds_from=kind_file(tmp_path)).screen
    card.practice.check({"j": card.practice.problem.part("j").mistakes["j-added"]})
    Exam.start(saved_progress(), Plan(1, kinds=["youden"]))
    loaded = summary().to_json()

    kind, mistake = KINDS.pop("youden"), MISTAKES.pop("j-added")
    assert not summary().notice and Exam.latest(saved_progress()) is None
    assert Practice().problem.kind != "youden"
    KINDS["youden"], MISTAKES["j-added"] = kind, mistake
    assert summary().to_json() == loaded and summary().mistakes == [(mistake, 1)]


@pytest.mark.parametrize("name", [name for name, kind in KINDS.items() if kind.spinoffs])
def test_a_later_kinds_file_is_a_whole_kind_with_no_spinoff(tmp_path, name):
    text = (files("f1tutor.kinds") / f"{name.replace('-', '_')}.py").read_text("utf-8")
    assert set(re.findall(r"import authoring|f1tutor\.\w+", text)) == {
        "import authoring",
        "f1tutor.authoring",
    }
    [copy] = load_kinds(kind_file(tmp_path, {f'"{name}"': '"copied"'}, text=text))
    for level in (1, 2, 3):
        problem = generate(copy.name, 1, level)
        assert "form" not in problem.givens.words
        assert {x.status for x in problem.check(problem.key).values()} == {"correct"}


def test_a_file_may_import_a_kind_that_has_spinoffs(tmp_path):
    imported = "from f1tutor.kinds.lift_and_gain import KIND as LIFT\n"
    assert [x.name for x in load_kinds(kind_file(tmp_path, text=imported + YOUDEN))] == ["youden"]
