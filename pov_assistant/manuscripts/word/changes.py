"""Write edits into a Word document, tracked or applied."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from docx.document import Document
from docx.oxml.ns import qn

from pov_assistant.manuscripts.word.body import PARAGRAPH_BREAK, WordBody
from pov_assistant.manuscripts.word.comments import add_comments
from pov_assistant.manuscripts.word.elements import (
    INSERTED,
    PARAGRAPH,
    RUN_FORMAT,
    TEXT,
    Element,
    make,
    make_content,
)
from pov_assistant.manuscripts.word.italics import set_in_italics
from pov_assistant.manuscripts.word.paragraphs import join_paragraphs, split_paragraphs
from pov_assistant.manuscripts.word.runs import Annotations, Segments, give_each_child_a_run
from pov_assistant.records import Edit, Flag, Span


def apply_changes(
    document: Document,
    body: WordBody,
    edits: Sequence[Edit],
    flags: Sequence[Flag],
    stranded: Sequence[Element],
    italics: Sequence[Span],
    *,
    tracked: bool,
) -> None:
    """Change the document in place. The edits are sorted, and none touches the next.

    `stranded` are children of runs that go too, although they are no text.
    """
    edits = list(_around_drop_caps(body, edits))
    flags = [_widened(flag, edits) for flag in flags]
    notes = Annotations(document)
    segments = Segments(body.segments, [*edits, *flags, *italics], notes)
    set_in_italics(segments, italics, notes, tracked=tracked)
    anchors = add_comments(document, segments, flags, notes)
    _unbind(segments, edits)
    editor = _DocumentEditor(segments, notes, tracked)
    # Backwards, so that of two texts put after one run the earlier comes first.
    for edit in reversed(edits):
        editor.insert(edit)
    deleted = [segment for edit in edits for segment in segments.within(edit)]
    for segment in deleted:
        if not segment.is_break:
            editor.delete(segment.element)
    for element in stranded:
        give_each_child_a_run(element.getparent(), notes)
        editor.delete(element)
    _lift_out_of_insertions([*anchors, *editor.insertions, *editor.breaks], notes)
    split_paragraphs(editor.breaks, notes, tracked=tracked)
    join_paragraphs(
        [segment.element for segment in deleted if segment.is_break], notes, tracked=tracked
    )


@dataclass
class _DocumentEditor:
    segments: Segments
    notes: Annotations
    tracked: bool
    insertions: list[Element] = field(default_factory=list)
    breaks: list[Element] = field(default_factory=list)
    """Placeholders where a paragraph is to be split."""

    def insert(self, edit: Edit) -> None:
        """Put the replacement after the text it replaces, in the format of its first letter."""
        if not edit.replacement:
            return
        place = make("r")
        old = [segment for segment in self.segments.within(edit) if not segment.is_break]
        if old:
            model = next((p for p in old if (p.element.text or "").strip()), old[0])
            runs = [segment.element.getparent() for segment in old]
            # Text that begins in a link stays in it.
            holder = model.element.getparent().getparent()
            next(run for run in reversed(runs) if run.getparent() is holder).addnext(place)
        else:
            model = self.segments.beside(edit.start)
            self.segments.put_at(edit.start, place)
        format = None if model.is_break else model.element.getparent().find(RUN_FORMAT)
        text = re.sub(r"\r\n?", "\n", edit.replacement)
        paragraphs = text.split(PARAGRAPH_BREAK) if _can_split_at(place) else [text]
        for index, words in enumerate(paragraphs):
            if index:
                self.breaks.append(make("p"))
                place.addprevious(self.breaks[-1])
            if words:
                place.addprevious(self._new_run(words, format))
        place.getparent().remove(place)

    def delete(self, element: Element) -> None:
        run = element.getparent()
        if not self.tracked:
            run.getparent().remove(run)
            return
        for text in list(run.iter(TEXT)):
            text.tag = qn("w:delText")
        deletion = self.notes.make("del")
        run.addprevious(deletion)
        deletion.append(run)

    def _new_run(self, text: str, format: Element | None) -> Element:
        run = make("r", *([] if format is None else [self.notes.copy(format)]), *make_content(text))
        if not self.tracked:
            return run
        self.insertions.append(self.notes.make("ins", run))
        return self.insertions[-1]


def _unbind(segments: Segments, edits: Sequence[Edit]) -> None:
    """Cut edited content controls loose from their data, from which Word would restore them."""
    for edit in edits:
        for segment in segments.within(edit) or [segments.beside(edit.start)]:
            for control in segment.element.iterancestors(qn("w:sdt")):
                for binding in control.findall(f"{qn('w:sdtPr')}/{{*}}dataBinding"):
                    binding.getparent().remove(binding)


def _widened(flag: Flag, edits: Sequence[Edit]) -> Flag:
    """The flag, stretched over the edit that it ends in, so that it outlives the old word."""
    index = bisect_right(edits, flag.end, key=lambda edit: edit.end)
    if index < len(edits) and edits[index].start < flag.end:
        return replace(flag, end=edits[index].end)
    return flag


def _can_split_at(element: Element) -> bool:
    """Whether a paragraph can end here. A link or a content control cannot be cut in two."""
    return next(a for a in element.iterancestors() if a.tag not in INSERTED).tag == PARAGRAPH


def _lift_out_of_insertions(elements: list[Element], notes: Annotations) -> None:
    """Cut an earlier insertion in two around each of ours, since Word does not nest them."""
    ours = set(elements)
    while holders := {e.getparent(): None for e in elements if e.getparent().tag in INSERTED}:
        for holder in holders:
            children = list(holder)
            first = next(index for index, child in enumerate(children) if child in ours)
            last = holder
            for child in children[first:]:
                if child in ours:
                    last.addnext(child)
                    last = child
                    continue
                if last in ours:
                    last.addnext(notes.shell(holder))
                    last = last.getnext()
                last.append(child)
            if first == 0:
                holder.getparent().remove(holder)


def _around_drop_caps(body: WordBody, edits: Sequence[Edit]) -> Iterator[Edit]:
    """The edits, cut so that a drop cap stays one letter: "I" becomes "M" and "ara"."""
    cap_ends = {
        offset: paragraph.end
        for paragraph in body.paragraphs
        if paragraph.look.drop_cap
        for offset in range(paragraph.start, paragraph.end)
    }
    for index, edit in enumerate(edits):
        end = cap_ends.get(edit.start)
        if end is None or (index + 1 < len(edits) and edits[index + 1].start < end):
            yield edit
            continue
        text = edit.replacement + body.text[edit.end : end]
        yield Edit(edit.start, end, text[:1])
        yield Edit(end, max(end, edit.end), text[1:])
