"""One QTI item, in the shapes that Canvas's importer recognises."""

from decimal import Decimal

from f1tutor.quiz.formats.lms import Asked, cdata, how_to_type, tolerance, xml_text
from f1tutor.render.html import escape

FULL_MARKS = '<setvar action="Set" varname="SCORE">100</setvar>'


def item_body(asked: Asked, statement: str, solution: str) -> str:
    """All that follows the item's points, which are known only once every variant is in."""
    question = f"<p>This question asks only for: <strong>{escape(asked.part.label)}</strong></p>"
    note = "" if asked.is_choice else f"<p>{how_to_type([asked.part])}</p>"
    kind = "multiple_choice_question" if asked.is_choice else "numerical_question"
    response, conditions, comments = choice(asked) if asked.is_choice else number(asked)
    return (
        f"{field('question_type', kind)}</qtimetadata></itemmetadata>\n"
        f"<presentation>{material(statement + question + note)}\n{response}</presentation>\n"
        '<resprocessing><outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" '
        'vartype="Decimal"/></outcomes>\n<respcondition continue="Yes">'
        f"<conditionvar><other/></conditionvar>{show('general_fb')}</respcondition>\n"
        f"{conditions}</resprocessing>\n{comment('general_fb', solution)}{comments}</item>\n"
    )


def number(asked: Asked) -> tuple[str, str, str]:
    """Canvas gives full marks to every listed number, so mistakes go in a comment."""
    response = (
        '<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal">'
        '<response_label ident="answer1"/></render_fib></response_str>'
    )
    conditions = ""
    for text in asked.part.accepted:
        value, margin = Decimal(text), tolerance(asked.part, text)
        bounds = compare("vargte", f"{value - margin:f}") + compare("varlte", f"{value + margin:f}")
        test = f"<or>{compare('varequal', text)}<and>{bounds}</and></or>"
        conditions += condition(test, FULL_MARKS)
    mistakes = "".join(
        f"<li><strong>{answer.text}</strong>: {escape(answer.feedback)}</li>"
        for answer in asked.answers
        if answer.feedback
    )
    if not mistakes:
        return response, conditions, ""
    conditions += condition("<other/>", show("general_incorrect_fb"))
    text = f"<p>Is your answer one of these?</p><ul>{mistakes}</ul>"
    return response, conditions, comment("general_incorrect_fb", text)


def choice(asked: Asked) -> tuple[str, str, str]:
    """Each tied option is right. One condition an option: in the importer a later one would win."""
    labels = conditions = comments = ""
    for ident, answer in enumerate(asked.answers, 1):
        labels += (
            f'<response_label ident="option{ident}"><material><mattext texttype="text/plain">'
            f"{xml_text(answer.text)}</mattext></material></response_label>"
        )
        test = compare("varequal", f"option{ident}")
        if answer.is_right:
            conditions += condition(test, FULL_MARKS)
        elif answer.feedback:
            conditions += condition(test, show(f"option{ident}_fb"))
            comments += comment(f"option{ident}_fb", f"<p>{escape(answer.feedback)}</p>")
    response = (
        '<response_lid ident="response1" rcardinality="Single">'
        f"<render_choice>{labels}</render_choice></response_lid>"
    )
    return response, conditions, comments


def field(name: str, value: str) -> str:
    return (
        f"<qtimetadatafield><fieldlabel>{name}</fieldlabel>"
        f"<fieldentry>{value}</fieldentry></qtimetadatafield>"
    )


def material(markup: str) -> str:
    return f'<material><mattext texttype="text/html">{cdata(markup)}</mattext></material>'


def compare(relation: str, value: str) -> str:
    return f'<{relation} respident="response1">{value}</{relation}>'


def condition(test: str, outcome: str) -> str:
    return (
        f'<respcondition continue="No"><conditionvar>{test}</conditionvar>{outcome}'
        "</respcondition>\n"
    )


def show(ident: str) -> str:
    return f'<displayfeedback feedbacktype="Response" linkrefid="{ident}"/>'


def comment(ident: str, markup: str) -> str:
    return f'<itemfeedback ident="{ident}"><flow_mat>{material(markup)}</flow_mat></itemfeedback>\n'
