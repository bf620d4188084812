"""The worker's Python, with a dictionary for the browser's store."""

import json

import pytest

from f1tutor import load
from f1tutor.screens.writing import model_answers
from f1tutor.site.runtime.host import Host


class Tab:
    def __init__(self, store, monkeypatch, home):
        self.store, self.seen = store, b""
        self.enter = lambda: monkeypatch.setenv("F1TUTOR_HOME", str(home))
        self.enter()
        self.host = Host(home / "scratch")

    def call(self, *call, is_stored=True):
        self.enter()
        if self.store["file"] != self.seen:
            self.host.take(memoryview(self.store["file"]))
        if (file := self.host.run(json.dumps([call]))) and is_stored:
            self.store["file"] = file
        self.seen = self.store["file"]
        answers = json.loads(self.host.answers(is_stored))
        self.state = answers["states"].get("0")
        return answers["results"][0]

    def send(self, action, values, **options):
        event = {"action": action, "sheet": self.state["sheet"], "values": values}
        self.call("send", 0, event, **options)


@pytest.fixture
def tabs(monkeypatch, tmp_path):
    store = {"file": b""}
    return [Tab(store, monkeypatch, tmp_path / name) for name in "ab"]


def test_saved_is_said_only_of_what_the_browser_stored(tabs):
    (first, second), exercise = tabs, next(iter(model_answers()))
    first.call("mount", 0, "write", {"exercise": exercise})
    first.send("input", {"text": "One", "before": ""}, is_stored=False)
    assert first.state["notes"]["text"]["message"] == "Not saved"
    first.send("input", {"text": "One more", "before": "One"})
    assert first.state["notes"]["text"]["message"] == "Saved"
    second.call("mount", 0, "write", {"exercise": exercise})
    assert second.state["notes"]["text"]["typed"] == "One more"


def test_a_paper_that_could_not_be_stored_meets_another_tabs_work(tabs):
    sitter, other = tabs
    sitter.call("mount", 0, "exam", {})
    settings = {"problems": "3", "minutes": "", "level": "1"}
    sitter.send("start", settings, is_stored=False)
    part = next(iter(sitter.state["notes"]))
    sitter.send("input", {part: "0.123"}, is_stored=False)
    other.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    other.send("check", {"recall": "0.456"})
    sitter.send("tick", {})
    assert "0.456" in other.call("export_file")["value"]["text"]
    other.call("mount", 0, "exam", {})
    assert other.state["notes"][part]["typed"] == "0.123"


def test_a_bookmark_leaves_the_choice_of_kind_as_it_was(tabs):
    first, second = tabs
    first.call("mount", 0, "practice", {})
    second.call("mount", 0, "practice", {"bookmark": first.state["bookmark"]})
    assert second.state["html"]["question"] == first.state["html"]["question"]
    assert " selected" not in second.state["html"]["menus"]


def test_a_reset_gives_a_backup_and_reaches_the_other_tab(tabs):
    first, second = tabs
    first.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    first.send("check", {"recall": "0.456"})
    assert "0.456" in second.call("reset")["value"]["text"]
    assert "Entries: 0." in first.call("export_file")["value"]["message"]


def test_unsaved_work_outlasts_a_store_that_was_emptied(tabs):
    first, second = tabs
    first.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    first.send("check", {"recall": "0.123"})
    first.send("check", {"recall": "0.456"}, is_stored=False)
    first.store["file"] = b""
    first.send("tick", {})
    assert "0.456" in second.call("export_file")["value"]["text"]


def test_a_reload_keeps_the_marks_and_hints_and_counts_nothing_twice(tabs):
    first, reloaded = tabs
    first.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    first.send("hint", {})
    first.send("check", {"precision": "0.123", "recall": "0.456"})
    reloaded.call("mount", 0, "practice", {"bookmark": first.state["bookmark"]})
    assert reloaded.state["notes"] == first.state["notes"]
    assert reloaded.state["notes"]["precision"]["html"]
    reloaded.send("check", {"precision": "0.123", "recall": "24/34"})
    assert "0 of 0 right first time" in reloaded.state["html"]["score"]
    assert "Entries: 4." in reloaded.call("export_file")["value"]["message"]

    first.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    reloaded.call("mount", 0, "practice", {"bookmark": first.state["bookmark"]})
    assert not any(note["typed"] for note in reloaded.state["notes"].values())


def test_a_reload_keeps_what_follows_from_an_answer_that_is_not_logged(tabs):
    first, reloaded = tabs
    first.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    first.send("check", {"precision": "0.8", "recall": "0.71", "f1": "0.7523"})  # 2PR/(P + R)
    reloaded.call("mount", 0, "practice", {"bookmark": first.state["bookmark"]})
    statuses = [note["status"] for note in reloaded.state["notes"].values()]
    assert statuses == ["correct", "imprecise", "carried"]


def test_a_reload_keeps_to_the_cause_that_was_logged(tabs):
    (first, reloaded), problem = tabs, load("threshold-comparison-2-41")
    typed = dict(zip(problem.key, ["0.6793", "43/86", "0.70", "0.50"], strict=True))
    first.call("mount", 0, "practice", {"kind_or_id": problem.id})
    first.send("check", typed)
    first.send("check", typed := typed | {"f1@0.25": ""})
    assert problem.check(typed)["f1@0.80"].mistake == "arithmetic-mean"  # if marked afresh
    reloaded.call("mount", 0, "practice", {"bookmark": first.state["bookmark"]})
    for tab in tabs:
        assert "used a wrong formula" in tab.state["notes"]["f1@0.80"]["message"]


def test_a_round_goes_on_through_a_reload_at_every_question(tabs):
    tab, _ = tabs
    tab.call("mount", 0, "practice", {"placement": True})
    for number in (1, 2, 3):
        assert f"Question {number} of up to 10" in tab.state["html"]["question"]
        tab.send("next", {})
        tab.call("mount", 0, "practice", {"bookmark": tab.state["bookmark"]})
    assert "Placement round: 0 of 3 questions" in tab.state["html"]["fields"]


def test_a_link_ends_a_quick_round_and_a_second_go_is_not_a_first(tabs):
    (tab, _), problem = tabs, load("confusion-matrix-1-7~tp")
    tab.call("mount", 0, "practice", {"quick": True})
    for answer in ("99999", problem.key["tp"]):
        tab.call("send", 0, {"action": "visit", "value": problem.id})
        tab.send("check", {"tp": answer})
    assert not tab.state["bookmark"]["quick"]
    assert "0 of 1 right first time" in tab.state["html"]["score"]


def test_rehearsing_comes_to_an_end_and_leaves_no_trace(tabs):
    tab, _ = tabs
    tab.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    before = tab.state
    assert 3 <= sum(tab.host.rehearse() for _ in range(100)) < 100
    rehearsed = tab.host.understudy.card.view
    assert not rehearsed.html["alert"] and any(x.status for x in rehearsed.notes.values())
    tab.send("tick", {})
    assert tab.state == before | {"scroll": None}
    assert "Entries: 0." in tab.call("export_file")["value"]["message"]


def test_the_next_visits_card_is_what_python_then_shows(tabs):
    today, tomorrow = tabs
    today.call("mount", 0, "practice", {"kind_or_id": "confusion-matrix-1-7"})
    today.send("check", load("confusion-matrix-1-7").key)
    before = today.store["file"]
    card = json.loads(today.host.next_visit.plan())
    today.send("tick", {})
    assert today.store["file"] == before
    tomorrow.call("mount", 0, "practice", {"bookmark": card["bookmark"]})
    shown = json.dumps(tomorrow.state).replace(tomorrow.state["sheet"], card["sheet"])
    assert json.loads(shown) == card
    assert "New material" in card["html"]["question"]

    tomorrow.send("next", {})
    first, second = (load(x["bookmark"]["problem"]).kind for x in (card, tomorrow.state))
    assert first != second


def test_the_next_visits_card_lapses_with_any_tabs_work(tabs):
    tab, other = tabs
    for each in tabs:
        each.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    for worker, text in [(tab, "0.123"), (other, "0.456")]:
        tab.host.next_visit.plan()
        tab.send("tick", {})
        assert tab.host.next_visit.is_planned
        worker.send("check", {"recall": text})
        tab.send("tick", {})
        assert not tab.host.next_visit.is_planned


def test_a_card_that_another_tab_has_answered_is_not_kept_again(tabs):
    tab, other = tabs
    tab.call("mount", 0, "practice", {})
    card = json.loads(tab.host.next_visit.plan())
    other.call("mount", 0, "practice", {"bookmark": card["bookmark"]})
    other.send("hint", {})
    tab.send("tick", {})
    assert card["bookmark"]["problem"] not in tab.host.next_visit.plan()


def test_no_card_is_kept_while_progress_is_not_stored(tabs):
    tab, _ = tabs
    tab.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    tab.send("check", {"recall": "0.456"}, is_stored=False)
    assert tab.host.next_visit.plan() == "null"


def test_a_short_retry_is_logged_once_when_it_is_answered_even_after_a_reload(tabs):
    (tab, reloaded), problem = tabs, load("threshold-comparison-2-41")
    tab.call("mount", 0, "practice", {"kind_or_id": problem.id})
    tab.send("check", {x.name: x.mistakes.get("arithmetic-mean", x.key) for x in problem.parts})
    tab.call("mount", 0, "practice", {"quick": True})
    before = tab.store["file"]
    tab.send("retry", {})
    assert tab.store["file"] == before
    bookmark = tab.state["bookmark"]
    for action in ("check", "solution"):
        reloaded.call("mount", 0, "practice", {"bookmark": bookmark})
        reloaded.send(action, load(bookmark["problem"]).key)
    rows = json.loads(reloaded.call("export_file")["value"]["text"])["attempts"]
    assert [x["mistake"] for x in rows if x["verdict"] == "retry"] == ["arithmetic-mean"]


def test_a_reset_leaves_no_marks_on_the_card(tabs):
    tab, _ = tabs
    tab.call("mount", 0, "practice", {"kind_or_id": "example-f1-from-counts"})
    tab.send("check", {"recall": "24/34"})
    tab.call("reset")
    assert not any(note["status"] for note in tab.state["notes"].values())
    assert "Just one box to begin with" in tab.state["html"]["question"]
    assert "0 of 0 right first time" in tab.state["html"]["score"]
