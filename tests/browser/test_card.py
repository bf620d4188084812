import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from nbformat import v4
from playwright.sync_api import expect

import f1tutor
from tests.browser.lab import pick, run_cell, tab_to, type_into

CARD_WITH_A_CHOICE = "import f1tutor\nf1tutor.practice('threshold-comparison-2-1')"


class Card:
    def __init__(self, page):
        self.page, self.root = page, page.locator(".f1tutor").first
        self.id = self.root.locator(".f1-byline code")

    @property
    def problem(self):
        problem = f1tutor.load(self.id.inner_text())
        expect(self.row(problem.parts[0])).to_be_visible()
        return problem

    @property
    def boxes(self):
        return self.root.locator(".f1-field input")

    def row(self, part):
        return self.root.locator(f".f1-field[data-name={json.dumps(part.name)}]")

    def press(self, button):
        self.root.get_by_role("button", name=button, exact=True).click()

    def answer(self, part, text):
        if part.options:
            self.row(part).locator(f"input[value={json.dumps(text, ensure_ascii=False)}]").click()
        else:
            type_into(self.row(part).locator("input"), text)

    def replace_problem(self, action):
        old_id, old_box = self.id.inner_text(), self.boxes.first.element_handle()
        action()
        expect(self.id).not_to_have_text(old_id)
        self.page.wait_for_function("box => !box.isConnected", arg=old_box)

    def choose(self, kind):
        self.replace_problem(
            lambda: pick(self.root.get_by_label("Kind"), f1tutor.KINDS[kind].title)
        )


def plain_mistakes(problem):
    """The numbers are random, and some make a mistake's value as ordinary as 1. It goes unnamed."""
    for part in problem.parts:
        for mistake, typed in part.mistakes.items():
            if problem.check({part.name: typed})[part.name].mistake == mistake:
                yield part, mistake, typed


def test_a_student_solves_problems_from_the_start_page(lab):
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"{lab.url}/api/contents")
    page = lab.visit()
    lab.wait_for_kernel()
    card = Card(page)
    run_cell(page.locator(".jp-CodeCell"))
    expect(card.boxes.first).to_be_focused()
    [first] = card.problem.parts
    page.keyboard.type(first.key)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(card.row(first)).to_contain_text("Correct")
    lab.screenshot("start-page", None)
    kind = "zero-denominator"
    card.choose(kind)
    problem = card.problem
    assert problem.kind == kind
    part, _, typed = next(plain_mistakes(problem))
    card.answer(part, typed)
    card.press("Check")
    expect(card.row(part)).to_contain_text(problem.check({part.name: typed})[part.name].message)
    card.press("Hint")
    expect(card.row(part).locator(".f1-hints")).to_contain_text(part.quantity.term.method)
    for part in problem.parts:
        card.answer(part, part.accepted[0])
    page.keyboard.press("Enter")
    expect(card.root.get_by_text("Correct.")).to_have_count(len(problem.parts))
    card.press("Show solution")
    expect(card.root.locator(".f1-solution")).to_contain_text("Recommendation")
    lab.screenshot(f"card-{kind}")
    card.replace_problem(lambda: card.press("Next problem"))
    expect(card.root.locator(".f1-solution")).to_have_count(0)
    expect(card.root.locator(".f1-score")).to_contain_text("2 problems solved")
    go_through_a_quick_round(lab, card)


def go_through_a_quick_round(lab, card):
    """By the keyboard: Space works the switch, arrows pick an option, and Enter goes on."""
    keyboard, switch = card.page.keyboard, card.root.get_by_role("switch", name="Quick round")
    card.replace_problem(lambda: pick(card.root.get_by_label("Kind"), "Choose for me"))
    tab_to(switch)
    card.replace_problem(lambda: keyboard.press("Space"))
    tab_to(card.boxes.first)
    for number in range(1, 11):
        expect(card.root.locator(".f1-reason")).to_contain_text(f"Question {number} of 10")
        for place, part in enumerate(card.problem.parts):
            if place:
                keyboard.press("Tab")
            if part.options:
                for key in ["Space", *["ArrowDown"] * part.options.index(part.accepted[0])]:
                    keyboard.press(key)
            else:
                keyboard.type(part.key)
        keyboard.press("Enter")
        expect(card.root.locator(".f1-status")).to_contain_text("Press Enter to go on")
        lab.screenshot(f"quick-{number}")
        keyboard.press("Enter")
    expect(card.root.locator(".f1-recap")).to_contain_text("10 of 10 questions right")
    expect(card.root.locator(".f1-recap")).to_be_focused()
    assert lab.axe() == []
    lab.screenshot("quick-recap")


def test_the_keyboard_alone_is_enough_however_fast(lab):
    answer_by_keyboard(lab.notebook(CARD_WITH_A_CHOICE))


def answer_by_keyboard(page):
    card = Card(page)
    *numbers, choice = card.problem.parts
    card.row(numbers[0]).locator("input").click()
    for part in numbers:
        page.keyboard.type(f"{part.key}\n\n")
    page.keyboard.press("Space")
    for _ in range(choice.options.index(choice.key)):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    parts = len(numbers) + 1
    expect(card.root.locator(".f1-score")).to_contain_text(f"{parts} of {parts} right first time")
    for _ in range(3):
        page.keyboard.press("Tab")
    card.replace_problem(lambda: page.keyboard.press("Enter"))
    expect(card.boxes.first).to_be_focused()
    assert page.locator(".jp-Cell").count() == 1


def test_the_card_is_readable_in_both_themes_and_a_narrow_window(lab):
    card = Card(lab.notebook("import f1tutor\nf1tutor.practice('cost-comparison-3-1')"))
    problem = card.problem
    first, second, third, *_ = problem.parts
    card.answer(first, first.key)
    card.answer(third, third.key[:4])
    card.answer(second, second.mistakes["arithmetic-mean"])
    for button in ("Check", "Hint", "Hint", "Hint", "Show solution"):
        card.press(button)
    expect(card.root.locator("figure svg")).to_be_visible()
    expect(card.row(second).locator("mfrac")).to_have_count(2)
    for price in ("cost_fp", "cost_fn"):
        expect(card.root).to_contain_text(f"costs ${int(problem.givens[price]):,}")
    assert card.root.locator("mjx-container").count() == 0
    for shade in ("light", "dark"):
        lab.theme(shade)
        assert lab.axe() == []
        lab.screenshot(f"card-{shade}")
    lab.narrow(420)
    assert card.root.evaluate("card => card.scrollWidth <= card.clientWidth")
    assert lab.axe() == []
    lab.screenshot("card-narrow")
    card.answer(first, "0.1")
    expect(card.row(first)).not_to_contain_text("Correct")


def test_a_laptop_shows_what_is_new_and_keeps_the_table_beside_the_boxes(lab):
    code = v4.new_code_cell("import f1tutor\nf1tutor.practice('multiclass-average-1-1')")
    before, after = ([v4.new_markdown_cell("Text.") for _ in range(n)] for n in (6, 20))
    stale = v4.new_code_cell("1", execution_count=2)  # as if it had run just after the card
    page = lab.open(lab.write([*before, code, *after, stale]), run=False)
    page.set_viewport_size({"width": 1366, "height": 660})
    run_cell(page.locator(".jp-CodeCell").first)
    card = Card(page)
    expect(card.boxes.first).to_be_focused()
    parts, table = card.problem.parts, card.root.locator("table").first
    expect(card.root.get_by_label("Kind")).to_be_in_viewport()
    expect(table).to_be_in_viewport(ratio=0.99)
    card.answer(parts[-1], "0.1")
    card.press("Check")
    expect(card.row(parts[-1])).to_contain_text("Not right")
    expect(card.root).not_to_contain_text("No answer yet")
    expect(table).to_be_in_viewport(ratio=0.99)

    weighted = card.row(parts[-2])
    weighted.locator("input").click()
    card.press("Hint")
    card.press("Hint")
    assert weighted.locator(".f1-maths").evaluate("m => m.scrollWidth <= m.clientWidth + 1")

    card.press("Show solution")
    expect(card.root.get_by_role("heading", name="Method")).to_be_in_viewport()
    card.replace_problem(lambda: card.press("Next problem"))
    expect(card.id).to_be_in_viewport()


def test_a_tick_stands_by_its_question_and_by_no_option(lab):
    page = lab.notebook("import f1tutor\nf1tutor.practice('zero-denominator-2-3939620')")
    page.set_viewport_size({"width": 1366, "height": 900})
    card = Card(page)
    forms = card.problem.part("forms")
    card.answer(forms, forms.key)
    page.keyboard.press("Enter")
    tick = card.row(forms).locator(".f1-feedback")
    expect(tick).to_have_text("Correct.")
    place, options = tick.bounding_box(), card.row(forms).get_by_role("radiogroup").bounding_box()
    assert place["y"] + place["height"] <= options["y"] + 1


def test_hints_menus_and_ids_follow_the_keyboard(lab):
    page = lab.notebook("import f1tutor\nf1tutor.practice('example-f1-from-counts')", run=False)
    card, keyboard = Card(page), page.keyboard
    run_cell(page.locator(".jp-CodeCell"))
    precision, recall, f1 = (card.row(part) for part in card.problem.parts)
    expect(precision.locator("input")).to_be_focused()
    keyboard.type("0.1")
    keyboard.press("Tab")
    keyboard.type("24/34\n")  # TP 24, FP 6, FN 10
    expect(recall).to_contain_text("Correct")
    expect(f1.locator("input")).to_be_focused()
    tab_to(card.root.get_by_role("button", name="Hint"))
    keyboard.press("Enter")
    expect(precision.locator(".f1-hints")).not_to_be_empty()
    f1.locator("input").click()
    card.press("Hint")
    card.press("Hint")
    expect(card.root.locator(".f1-status")).to_contain_text("Hint 2 of 3: F1")

    kind, opener = card.root.get_by_label("Kind"), card.root.get_by_label("by its id")
    tab_to(kind, "Shift+Tab")
    keyboard.press("ArrowDown")
    expect(card.root.get_by_text("Press Enter to leave your answers")).to_be_visible()
    type_into(opener, "f-beat-2-1\n")
    expect(card.root.get_by_role("alert")).to_contain_text("f-beta")
    lab.screenshot("card-refusal")
    expect(kind).to_have_value("example-f1-from-counts")
    expect(precision.locator("input")).to_have_value("0.1")
    tab_to(kind, "Shift+Tab")
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(card.id).to_have_text("example-exact-half")
    type_into(opener, "f-beta-2-1\n")
    expect(card.id).to_have_text("f-beta-2-1")
    expect(card.boxes.first).to_be_focused()
