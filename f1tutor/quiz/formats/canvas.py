"""A QTI 1.2 package for Canvas: a question group for each part, holding that part's variants.

Canvas has no question with several numbers, and each group draws on its own. So every item
carries its problem's whole statement and asks for one thing.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from tempfile import TemporaryFile
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from f1tutor.algebra.values import plain, rounded
from f1tutor.quiz.formats import Writer
from f1tutor.quiz.formats.canvas_items import field, item_body
from f1tutor.quiz.formats.lms import Piles, ask, prose, size_notices, styled, xml_text
from f1tutor.quiz.papers import Paper, Question, digest
from f1tutor.render.blocks import Figure
from f1tutor.render.html import escape

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

# A problem's number, a term such as f1, and which of the problem's parts with that term it is.
Pile: TypeAlias = tuple[int, str, int]


class CanvasWriter(Writer):
    def start(self) -> None:
        self.piles = Piles(self.cleanup.enter_context(TemporaryFile(dir=self.folder)))  # noqa: SIM115
        self.package = self.cleanup.enter_context(ZipFile(self.private("canvas.zip"), "w"))
        self.codes: list[str] = []
        self.pictures: list[str] = []
        self.headings: dict[int, str] = {}
        # For each problem and term, how many such parts each variant has.
        self.counts: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))

    def add(self, paper: Paper) -> None:
        self.codes.append(paper.code)
        for question in paper.questions:
            self.headings[question.number] = question.heading
            statement, solution = styled(question.problem.statement), self.solved(question)
            seen: Counter[str] = Counter()
            for asked in ask(question.problem):
                term = asked.part.quantity.term.name
                body = item_body(asked, statement, solution)
                self.piles.add((question.number, term, seen[term]), body)
                seen[term] += 1
            for term, count in seen.items():
                self.counts[question.number][term].append(count)

    def solved(self, question: Question) -> str:
        """Canvas strips inline SVG, so a figure is a file in the package."""
        blocks = question.problem.solution.blocks
        text = styled(blocks)
        for figure in blocks if self.quiz.figures else ():
            if isinstance(figure, Figure):
                from f1tutor.render.figures import image

                name = f"figures/{self.codes[-1]}-{len(self.pictures)}.png"
                self.package.writestr(member(name), image(figure, "png"))
                self.pictures.append(name)
                text += f'<p><img src="{name}" alt="{xml_text(figure.caption)}"></p>'
                text += f"<p>{escape(figure.caption)}</p>"
        return text

    def finish(self) -> None:
        # Canvas overwrites whatever it imported before under the same identifier.
        ident = digest([self.quiz.id, *self.codes])
        self.package.writestr(member("imsmanifest.xml"), manifest(ident, self.pictures))
        self.package.writestr(member(f"{ident}/assessment_meta.xml"), self.settings(ident))
        large = self.piles.size > 10**9
        with self.package.open(member(f"{ident}/{ident}.xml"), "w", force_zip64=large) as file:
            file.writelines(self.assessment(ident))
        self.package.close()
        self.notices += size_notices("canvas.zip", self.piles.size)

    def assessment(self, ident: str) -> Iterator[bytes]:
        yield (
            f'{DECLARATION}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">\n'
            f'<assessment ident="{ident}" title="{self.title}"><section ident="root_section">\n'
        ).encode()
        for number, slot in enumerate(self.quiz.slots, 1):
            groups = self.groups(number)
            for place, points in enumerate(shares(slot.points, len(groups)), 1):
                title = xml_text(f"{self.headings[number]}, part {place}")
                yield from self.group(f"{ident}_{number}_{place}", title, points, groups[place - 1])
        yield b"</section></assessment></questestinterop>\n"

    def groups(self, number: int) -> list[list[Pile]]:
        """As many groups for a term as its shortest variant has parts. Extra parts join those."""
        groups = [
            [(number, term, index) for index in range(first, max(counts), min(counts))]
            for term, counts in self.counts[number].items()
            for first in range(min(counts))
        ]
        return sorted(groups, key=lambda piles: self.piles.places[piles[0]][0])

    def group(self, ident: str, title: str, points: str, piles: list[Pile]) -> Iterator[bytes]:
        yield (
            f'<section ident="{ident}" title="{title}"><selection_ordering><selection>'
            "<selection_number>1</selection_number><selection_extension>"
            f"<points_per_item>{points}</points_per_item>"
            "</selection_extension></selection></selection_ordering>\n"
        ).encode()
        bodies = (body for pile in piles for body in self.piles.read(pile))
        for variant, body in enumerate(bodies, 1):
            yield (
                f'<item ident="{ident}_{variant}" title="{title}, variant {variant}">'
                f"<itemmetadata><qtimetadata>{field('points_possible', points)}"
            ).encode() + body
        yield b"</section>\n"

    @property
    def title(self) -> str:
        return xml_text(self.quiz.title[:255])  # the most that Canvas keeps

    def settings(self, ident: str) -> str:
        about = xml_text(prose(self.quiz.paragraphs))
        return (
            f'{DECLARATION}<quiz identifier="{ident}" '
            'xmlns="http://canvas.instructure.com/xsd/cccv1p0">'
            f"<title>{self.title}</title><description>{about}</description>"
            "<quiz_type>assignment</quiz_type><shuffle_answers>false</shuffle_answers>"
            f"<points_possible>{plain(self.quiz.points, comma='')}</points_possible>"
            # Feedback holds the worked solution, so it stays hidden until the teacher releases it.
            "<hide_results>always</hide_results><allowed_attempts>1</allowed_attempts>"
            "<available>false</available></quiz>\n"
        )


def shares(points: Fraction, count: int) -> list[str]:
    """As equal as four places allow, and adding up to the points."""
    totals = [rounded(points * index / count) for index in range(count + 1)]
    return [plain(totals[index + 1] - totals[index], comma="") for index in range(count)]


def member(name: str) -> ZipInfo:
    """With no date of its own, so that the same seed gives the same bytes."""
    info = ZipInfo(name)
    info.compress_type = ZIP_DEFLATED
    info.external_attr = 0o644 << 16
    return info


def manifest(ident: str, pictures: list[str]) -> str:
    settings = f"{ident}/assessment_meta.xml"
    files = "".join(
        f'<resource identifier="{ident}_figure_{index}" type="webcontent" href="{name}">'
        f'<file href="{name}"/></resource>\n'
        for index, name in enumerate(pictures)
    )
    return (
        f'{DECLARATION}<manifest identifier="{ident}_manifest" '
        'xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">\n'
        "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>\n"
        "<organizations/><resources>\n"
        f'<resource identifier="{ident}" type="imsqti_xmlv1p2"><file href="{ident}/{ident}.xml"/>'
        f'<dependency identifierref="{ident}_settings"/></resource>\n'
        f'<resource identifier="{ident}_settings" href="{settings}" '
        'type="associatedcontent/imscc_xmlv1p1/learning-application-resource">'
        f'<file href="{settings}"/></resource>\n{files}</resources></manifest>\n'
    )
