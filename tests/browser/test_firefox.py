from nbformat import v4

from tests.browser.firefox import DOWN, ENTER, SHIFT, TAB


def test_the_card_works_by_keyboard_in_firefox(firefox, lab):
    code = v4.new_code_cell("import f1tutor\nf1tutor.practice('example-f1-from-counts')")
    name = lab.write([code, v4.new_markdown_cell("The end.")])
    firefox.visit(f"{lab.url}/lab/workspaces/firefox/tree/{name}?token={lab.token}")
    firefox.find("//*[contains(text(), '(ipykernel) | Idle')]", by="xpath")
    firefox.click("body:not(:has(#jupyterlab-splash, .jp-Spinner)) .jp-CodeCell .cm-content")
    firefox.press(ENTER, holding=SHIFT)

    firefox.find("[name=precision]:focus")
    firefox.press(f"0.1{TAB}24/34{ENTER}")  # TP 24, FP 6, FN 10
    firefox.find("[data-name=recall][data-status=correct]")
    firefox.find("[name=f1]:focus")
    firefox.press(TAB * 2 + ENTER)
    firefox.find("[data-name=precision] .f1-hints:not(:empty)")

    firefox.click("[name=precision]")
    firefox.press(TAB * 4, holding=SHIFT)  # past the table, the switch and the Level menu
    firefox.press(DOWN)
    firefox.find(".f1-pending:not([hidden])")
    firefox.find("[data-name=precision][data-status=wrong]")
    firefox.press(ENTER)
    firefox.find("[name=kind] [value=example-exact-half][selected]")
