"""The tables that hold stories. Columns of JSON hold the records named beside them."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pov_assistant.history.database import Base


class StoryRow(Base):
    __tablename__ = "stories"
    # A tab left open on a deleted story must not find another under its id.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    updated: Mapped[float]
    version: Mapped[int]
    """Counts every change, undo and redo, so that a tab can tell that it is behind."""
    step: Mapped[int]
    """The last step in force. Those after it can be redone."""
    draft: Mapped[int]
    frame: Mapped[str]
    """A `Frame`."""
    summary: Mapped[str]
    """A `Summary`, so that listing stories opens none."""
    place: Mapped[str]
    """Where the writer was, as the page describes it."""


class OfStory:
    story_id: Mapped[int] = mapped_column(
        ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True, sort_order=-1
    )


class DraftRow(OfStory, Base):
    __tablename__ = "drafts"

    number: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    manuscript: Mapped[str]
    """A `Manuscript`, without its text and file."""
    reading: Mapped[str]
    """A `Reading`, without its text."""
    file: Mapped[bytes]


class OnSpan(OfStory):
    start: Mapped[int] = mapped_column(primary_key=True)
    end: Mapped[int] = mapped_column(primary_key=True)
    record: Mapped[str]


class SlotRow(OnSpan, Base):
    __tablename__ = "slots"


class ChoiceRow(OnSpan, Base):
    __tablename__ = "choices"


class DismissalRow(OnSpan, Base):
    __tablename__ = "dismissals"


class StepRow(OfStory, Base):
    __tablename__ = "steps"

    number: Mapped[int] = mapped_column(primary_key=True)
    label: Mapped[str]
    start: Mapped[int | None]
    end: Mapped[int | None]
    change: Mapped[bytes]
    """A `Change`, compressed with zlib: a new name rate changes thousands of slots."""
