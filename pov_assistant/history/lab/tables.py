"""The tables that hold projects. A part's table has a column for each field of its record."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pov_assistant.history.database import Base
from pov_assistant.history.saved import SavedRow


class ProjectRow(SavedRow, Base):
    __tablename__ = "lab_projects"

    serial: Mapped[int]


class OfProject:
    project_id: Mapped[int] = mapped_column(
        ForeignKey("lab_projects.id", ondelete="CASCADE"), primary_key=True, sort_order=-2
    )


class OnStretch(OfProject):
    text: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    start: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    end: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


class TypeRow(OfProject, Base):
    __tablename__ = "lab_types"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    description: Mapped[str]
    colour: Mapped[int]


class TextRow(OfProject, Base):
    __tablename__ = "lab_texts"

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    is_manuscript: Mapped[bool]
    story: Mapped[int | None]


class BodyRow(OfProject, Base):
    __tablename__ = "lab_bodies"

    text: Mapped[int] = mapped_column(primary_key=True)
    words: Mapped[int]
    outline: Mapped[str]
    """An `Outline`, as JSON."""
    content: Mapped[str]


class LabelRow(OnStretch, Base):
    __tablename__ = "lab_labels"

    type: Mapped[int | None]
    origin: Mapped[str]
    serial: Mapped[int]


class CompleteRow(OnStretch, Base):
    __tablename__ = "lab_complete"


class AliasRow(OfProject, Base):
    __tablename__ = "lab_aliases"

    spelling: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]


class FindingsRow(OnStretch, Base):
    """Kept so that reopening runs no model. It is no part of any step."""

    __tablename__ = "lab_findings"

    findings: Mapped[str]
    """A `ParagraphFindings`, as JSON."""


class LabStepRow(OfProject, Base):
    __tablename__ = "lab_steps"

    number: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    change: Mapped[str]
    """A `ProjectChange`, as JSON."""


PART_TABLES = {
    "types": TypeRow,
    "texts": TextRow,
    "labels": LabelRow,
    "complete": CompleteRow,
    "aliases": AliasRow,
}
