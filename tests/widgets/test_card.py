from ipywidgets.widgets import widget

import f1tutor


def press(card, action, values=None, sheet=None):
    sheet = sheet or card.form.sheet["number"]
    card.form.receive(card.form, {"action": action, "sheet": sheet, "values": values or {}}, [])


def test_200_problems_leave_the_same_widgets_alive():
    card = f1tutor.practice("zero-denominator")
    alive = len(widget._instances)
    for _ in range(200):
        press(card, "hint")
        press(card, "check", card.practice.problem.key)
        press(card, "solution")
        press(card, "next")
    assert (card.practice.solved, len(widget._instances)) == (200, alive)


def test_an_event_for_an_earlier_problem_is_dropped():
    card = f1tutor.practice()
    sheet = card.form.sheet["number"]
    press(card, "next", sheet=sheet)
    problem = card.practice.problem
    press(card, "next", sheet=sheet)
    assert card.practice.problem is problem


def test_errors_appear_in_a_card_that_still_works():
    card = f1tutor.practice("treshold-comparison")
    assert "threshold-comparison" in card.alert.value
    press(card, "check", card.practice.problem.key)
    assert (card.practice.is_complete, card.alert.value) == (True, "")
    card.practice.next = lambda: 1 / 0
    press(card, "next")
    assert "ZeroDivisionError" in card.alert.value
