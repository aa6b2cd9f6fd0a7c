"""The tables that hold stories. Columns of JSON hold the records named beside them."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pov_assistant.history.database import Base
from pov_assistant.history.saved import SavedRow


class StoryRow(SavedRow, Base):
    __tablename__ = "stories"

    draft: Mapped[int]
    frame: Mapped[str]
    """A `Frame`."""
    summary: Mapped[str]
    """A `Summary`, so that listing stories opens none."""
    notices: Mapped[str] = mapped_column(server_default="{}", deferred=True)
    """A `Notices`."""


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
    """A new draft shifts the row, and leaves the record's own offsets as they were."""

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
