from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from f1tutor.algebra.values import UNDEFINED
from f1tutor.marking.choices import read_choice
from f1tutor.marking.numbers import Unreadable
from f1tutor.marking.sentences import read_answer

RATIOS = {
    "0.7692": [
        *(".7692", "0,7692", ",7692", "+0.7692", "7.692e-1", "7,692E-1", "76.92%", "76,92 %"),
        *("\u00a00.7692\u202f", "\u200b0.7692", "０．７６９２", "٠٫٧٦٩٢", "≈ 0.7692", "~0.7692"),
        *("F1 = 0.7692", "F₁: 0.7692", "f1@0.40=0.7692", "F1 = 50/65 ≈ 0.7692", "0.7692."),
        *(
            "0.7692…",
            "7.692×10^-1",
            "7.692 × 10⁻¹",
            "(0.7692)",
            "0·7692",
            "76.92 percent",
            "'0.7692",
            "“0.7692”",
        ),
        *("0.7692 (50/65)", "50/65 (0.7692)", "0.7692 (76.92%)", "77% (0.7692)"),
        "F1 = 0.7692 (2(25)/(50 + 15)).",
    ],
    "10/13": [
        *("50/65", "50 / 65", "2*25/(2*25+10+5)", "2(25)/65", "(2)(25)/65", "(2)25/65", "2×25÷65"),
        *("=50/65", "2·25/[50+15]", "2x25/65", "25/(25+½(15))", "50⁄65", "2*(5/7)*(5/6)/(5/7+5/6)"),
    ],
    "1/2": ["sqrt(0.25)", "SQRT(1/4)", "√0.25", "0.25^0.5", "2^-1", "2**-1", "½", "1-50%"],
    "1/4": ["0.5^2", "0.5²", "0,5*0,5", "0.5 (0.5)", "1/2 (1/2)", "0.75 (1/3)"],
    "4": ["4x", "4 ×", "4.0 times", "2 (2)"],
    "3/2": ["1½", "1,5", "1,500"],
    "-0.03": ["−0.03", "–0.03", "—0,03", "‐.03", "- 0.03", "-3%"],
    "-4": ["-2^2"],
    "512": ["2^3^2"],
    "8/31": ["320/1,240", "320/1 240"],
    "2/3": [
        *("0.666...", "0.666…", "0.66...", "0,6666 …", ".666...", "0.(6)", "0,(6)", "66.6...%"),
        *("0.6\u0305", "0.6\u0307", "66 2/3%", "66 2/3 %", "66.(6)%", "F1 = 0.666...", "2*0.333…"),
        *(r"\frac{2}{3}", r"$\dfrac{2}{3}$", r"\(\tfrac23\)", r"0.\overline{6}", r"0.\dot 6"),
        *(r"66\frac{2}{3}\%", r"$$F_1 \approx 0{,}666\ldots$$", r"\sqrt{\frac{4}{9}}"),
        *(r"\frac{2 \times 20}{2\cdot 20 + 20}", r"2\frac{0.5}{1.5}", r"\boxed{\frac{2}{3}}"),
        r"\left(\frac{1}{\frac{3}{2}}\right)",
    ],
    "5/6": ["0.8(3)", "0.833...", "0.83\u0305", r"0.8\bar{3}", "83.3…%", "$0.8(3)$"],
    "1/7": ["0.142857142857...", "0.(142857)", "0.1\u030742857\u0307", r"0.\overline{142857}"],
    "7/11": ["0.6363...", "0.63636...", "0.6\u03053\u0305"],
    "11/12": ["0.9166..."],
    "0.7755": ["0.7755..."],
    "0.72": ["0.72000...", r"72\,\%", r"7.2\times10^{-1}"],
    "-3/2": ["-1 1/2"],
    "4/5": ["1 240/1 550", "30/(30+0.5(15))"],
    "0.769": ["0,769", "0,769/1", "76,900%"],
}
AMOUNTS = {
    "1240": ["$1,240", "1 240", "1\u202f240", "1240.00", "1.240,00", "1,240.00", "1'240", "1240 €"],
    "400": ["€400", "£ 400", "400 USD", "US$400", "20*$20", "400 dollars"],
    "1240000": ["1,240,000", "1.240.000", "1 240 000", "12,40,000"],
    "12.5": ["12,5", "12,50", "$12.50"],
    "150": ["0.75(200)", r"\$150"],
    "0.125": ["0,125"],
    "-400": ["-$400", "$-400"],
}


def spellings(table):
    return [(text, Fraction(value)) for value, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "value"), spellings(RATIOS))
def test_ratios(text, value):
    assert read_answer(text).value == value


@pytest.mark.parametrize(("text", "value"), spellings(AMOUNTS))
def test_counts_and_amounts(text, value):
    assert read_answer(text, grouping=True).value == value


@pytest.mark.parametrize(
    "text",
    [
        "undefined",
        "Undefined.",
        "n/a",
        "NaN",
        "0/0",
        "0/(0+0)",
        "P = 0/0",
        "Undefined (0/0)",
        "0/0 (not defined)",
        "#DIV/0!",
        r"$\text{undefined}$",
    ],
)
def test_undefined(text):
    assert read_answer(text).value is UNDEFINED


@pytest.mark.parametrize(
    "text",
    [
        *("abc", "0.7692abc", "0.76.92", "0.769.231", "1,2,3", "50/", "1/0", "(1", "1)", "=", "$"),
        *("0.5 0.6", "50:65", "F1 >= 0.5", "sqrt(-1)", "print(1)", "inf", "9^9^9", "1e999999999"),
        *("1e-999999999", "(10^99)^99", "1" * 201, "(" * 99 + "1" + ")" * 99, "0^-1", "0x10"),
        *("undefined (1/2)", "4x+", "x"),
        *(r"\sqrt[3]{8}", r"\frac{2}", r"\frac{1}{0}", r"\pi", "1 3/2", "0.6\u03057", "0.5 0.66…"),
    ],
)
def test_unreadable(text):
    with pytest.raises(Unreadable):
        read_answer(text)


@pytest.mark.parametrize(
    ("text", "picked"),
    [
        *[(text, ("0.40",)) for text in ("0.4", ".40", "0,4", "Threshold 0.40", "t = 0.4")],
        *[(text, ("High", "0.40")) for text in ("high or 0.4", "HIGH and 0,4", "High, 0.40")],
        ("None", ("none",)),
        ("β=2", ("β = 2",)),
        ("this or that", ("this or that",)),
        ("a", ("a",)),
        ("A", ("A",)),
    ],
)
def test_choices(text, picked):
    assert read_choice(text, ["0.40", "High", "none", "β = 2", "this or that", "a", "A"]) == picked


def test_a_word_may_be_cut_short_while_it_names_one_option():
    options = ["underfitting", "undersampling", "none", "cannot tell"]
    assert read_choice("Underfit", options) == ("underfitting",)
    assert read_choice("No flaw", options, noun="flaw") == ("none",)
    for unclear in ("under", "no", "cannot", "flaw"):
        with pytest.raises(Unreadable):
            read_choice(unclear, options, noun="flaw")


@pytest.mark.parametrize("text", ["Z", "0.5", "A or", "A or Z", "0/0"])
def test_a_choice_must_be_an_option(text):
    with pytest.raises(Unreadable):
        read_choice(text, ["A", "0.40"])


@given(st.integers(0, 99), st.text("0123456789", max_size=3), st.integers(1, 998).map(str))
def test_a_repeating_decimal_is_the_limit_of_its_digits(whole, fixed, block):
    limit = float(f"{whole}.{fixed}{block * 20}")
    for text in (f"({block})", rf"\overline{{{block}}}", f"{block * 9}..."):
        assert float(read_answer(f"{whole}.{fixed}{text}").value) == pytest.approx(limit, rel=1e-8)


@settings(max_examples=500)
@given(st.text(max_size=210) | st.text("0123456789.,eE+-*/^()%√ $=²½", max_size=40))
def test_any_text_is_read_or_refused(text):
    for read in (read_answer, lambda text: read_choice(text, ["A", "0.4"])):
        with suppress(Unreadable):
            assert read(text) is not None


sums = st.recursive(
    st.integers(1, 999).map(str),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("{}{}{}".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("{}/{}".format, inner, st.integers(1, 99))
    ),
    max_leaves=6,
)


@given(sums)
def test_arithmetic_agrees_with_python(text):
    assert float(read_answer(text).value) == pytest.approx(eval(text), abs=1e-6)
