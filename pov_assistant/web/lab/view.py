"""What the page shows of a project, as JSON."""

from collections import Counter
from dataclasses import asdict, dataclass
from heapq import nlargest

from ner_lab.labels.sentences import find_sentences
from pov_assistant.history.lab.projects import Projects, check_version
from pov_assistant.lab.project import Project, starting_in, touching
from pov_assistant.lab.records import Label, Place
from pov_assistant.lab.suggestions import USUAL_LEVEL
from pov_assistant.web.story.prose import Json

RECENT_EXAMPLES = 3
RECENT_ANSWERS = 20


@dataclass(frozen=True)
class LabCursor:
    """What a tab is looking at."""

    id: int
    version: int
    text: int = 0
    at: int = 0
    """Any offset on its page."""
    level: int = USUAL_LEVEL
    """The slider."""


def current(projects: Projects, cursor: LabCursor) -> Project:
    """The project, provided that the tab has seen its latest state."""
    project = projects.open(cursor.id)
    check_version(project, cursor.version)
    return project


def page_of(project: Project, text: int, at: int) -> Place | None:
    """For a text that is gone, the first page with prose on it."""
    if text not in project.bodies:
        texts = sorted(project.parts.texts, key=lambda text: not text.is_manuscript)
        if not texts:
            return None
        text = texts[0].id
        at = next(
            (p.start for p in project.bodies[text].outline.paragraphs if p.kind == "prose"), 0
        )
    body = project.bodies[text]
    pages, number = body.outline.pages, body.page_at(at)
    end = pages[number + 1].start if number + 1 < len(pages) else len(body.content)
    return Place(text, pages[number].start, end)


def paragraphs_of(project: Project, page: Place) -> list[Place]:
    found = project.bodies[page.text].paragraphs_in(page.start, page.end)
    return [Place(page.text, start, end) for start, end, _ in found]


def where(project: Project, at: Place) -> str:
    """The page's title, or the text's if it has only one."""
    body = project.bodies[at.text]
    if len(body.outline.pages) > 1:
        return body.outline.pages[body.page_at(at.start)].title
    return next(text.title for text in project.parts.texts if text.id == at.text)


def view(
    project: Project, cursor: LabCursor, *, to: Place | None = None, whole: bool = False
) -> Json:
    """The text of the page is sent only if it is `whole` or the view goes `to` a place."""
    to = to if to and to.text in project.bodies else None
    page = page_of(project, *(to[:2] if to else (cursor.text, cursor.at)))
    counts = Counter(label.type for label in project.parts.labels)
    examples = examples_of(project)
    answers = [label for label in examples if label.origin in ("kept", "corrected")]
    answers = nlargest(RECENT_ANSWERS, answers, key=lambda label: label.serial)
    recent = nlargest(
        RECENT_EXAMPLES,
        (label for label in examples if label.type is not None),
        key=lambda label: label.serial,
    )
    shown: Json = {
        **{name: getattr(project, name) for name in ("id", "title", "version", "undo", "redo")},
        "types": [asdict(each) | {"count": counts[each.id]} for each in project.parts.types],
        "examples": len(examples),
        "recent": [{"at": e.place, "runs": excerpt(project, e.place, 22, 16)} for e in recent],
        "kept": (sum(label.origin == "kept" for label in answers), len(answers)),
        "page": page,
        "labels": [],
        "complete": [],
        "to": to,
    }
    if page:
        shown["labels"] = [
            (s.start, s.end, s.type) for s in starting_in(project.parts.labels, page)
        ]
        shown["complete"] = [(s.start, s.end) for s in starting_in(project.parts.complete, page)]
    if whole or to:
        shown["texts"] = _texts(project)
        shown["paragraphs"] = _paragraphs(project, page) if page else []
    return shown


def examples_of(project: Project) -> list[Label]:
    """Labels and rejections, with one standing for each "apply to every"."""
    return [label for label in project.parts.labels if label.origin != "applied"]


def _texts(project: Project) -> list[Json]:
    labels = Counter(label.text for label in project.entities)
    return [
        asdict(text) | {"words": body.words, "pages": body.outline.pages, "labels": labels[text.id]}
        for text, body in zip(project.parts.texts, project.bodies.values(), strict=True)
    ]


def _paragraphs(project: Project, page: Place) -> list[Json]:
    body = project.bodies[page.text]
    styles: dict[int, list[object]] = {}
    for style in body.outline.styles:
        if style.start < page.end and page.start < style.end:
            for paragraph in body.paragraphs_in(style.start, style.end):
                styles.setdefault(paragraph.start, []).append(style)
    found: list[Json] = []
    for at, end, kind in body.paragraphs_in(page.start, page.end):
        text = body.content[at:end]
        sentences = [(at + first, at + last) for first, last in find_sentences(text)]
        row: Json = {"start": at, "end": end, "kind": kind, "text": text}
        found.append(row | {"styles": styles.get(at, []), "sentences": sentences})
    return found


def excerpt(project: Project, at: Place, reach: int, lead: int | None = None) -> list[object]:
    """Runs of text around a place: `[words, type, is the place itself]`, cut between words."""
    content, paragraph = project.bodies[at.text].content, project.paragraph(at)
    start = max(at.start - (reach if lead is None else lead), paragraph.start)
    end = min(at.end + reach, paragraph.end)
    while paragraph.start < start < at.start and not content[start - 1].isspace():
        start += 1
    while at.end < end < paragraph.end and not content[end].isspace():
        end -= 1

    def runs(first: int, last: int) -> list[object]:
        found: list[object] = []
        for label in (
            touching(project.entities, Place(at.text, first, last)) if first < last else ()
        ):
            found.append((content[first : max(first, label.start)], None, False))
            found.append(
                (content[max(first, label.start) : min(last, label.end)], label.type, False)
            )
            first = min(last, label.end)
        return [*found, (content[first:last], None, False)]

    label = project.label_at.get(at)
    return [
        ("…" * (start > paragraph.start), None, False),
        *runs(start, at.start),
        (project.words(at), label and label.type, True),
        *runs(at.end, end),
        ("…" * (end < paragraph.end), None, False),
    ]
