"""The lessons as a student first meets them: in JupyterLab, untrusted, with nothing run."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import screenshot
from tools.build_lessons import NOTEBOOKS, SOLUTIONS


@pytest.fixture
def course(lab):
    for folder in (NOTEBOOKS, SOLUTIONS):
        shutil.copytree(folder, lab.folder / f"course-{folder.name}", dirs_exist_ok=True)
    return lab


def test_the_start_page_needs_no_scrolling_on_a_small_laptop(course):
    page = course.open("course-notebooks/00-start.ipynb", run=False)
    page.set_viewport_size({"width": 1280, "height": 600})
    cell = page.locator(".jp-CodeCell .cm-content")
    expect(page.locator("strong", has_text="Click the grey box")).to_be_in_viewport(ratio=1)
    expect(cell).to_be_in_viewport(ratio=1)
    cell.click()
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("Problem id:")).to_be_in_viewport()
    screenshot(page, "start-page")

    page.get_by_role("link", name="2. F1, the harmonic mean").click()
    model_answer = page.locator("details p")
    expect(model_answer).to_be_hidden()
    page.locator("summary", has_text="model answer").click()
    expect(model_answer.locator("mjx-container")).to_be_visible()


def test_saved_solutions_show_their_maths_figures_and_dollars(course):
    page = course.open("course-solutions/06-cost-comparison.ipynb", run=False)
    outputs = page.locator(".jp-OutputArea-output")
    expect(outputs.locator("mjx-mfrac").first).to_be_visible()
    expect(outputs.locator("img").first).to_be_visible()
    expect(outputs.locator("p", has_text="Each false positive").first).to_contain_text("costs $")
    expect(page.locator("mjx-merror")).to_have_count(0)
    expect(page.get_by_text("model not found")).to_have_count(0)
