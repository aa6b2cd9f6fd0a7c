"""Stories, with their drafts, slots, choices and steps to undo.

The revision is also the version of the records stored as JSON. A field may be added to a record
with a default; any other change needs a revision that converts the stored ones.
"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(name: str, kind: type[sa.types.TypeEngine]) -> sa.Column:
    return sa.Column(name, kind, nullable=False)


def _story() -> sa.Column:
    key = sa.ForeignKey("stories.id", ondelete="CASCADE")
    return sa.Column("story_id", sa.Integer, key, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "stories",
        sa.Column("id", sa.Integer, primary_key=True),
        _required("title", sa.String),
        _required("updated", sa.Float),
        _required("version", sa.Integer),
        _required("step", sa.Integer),
        _required("draft", sa.Integer),
        _required("frame", sa.String),
        _required("summary", sa.String),
        _required("place", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "drafts",
        _story(),
        sa.Column("number", sa.Integer, primary_key=True),
        _required("text", sa.String),
        _required("manuscript", sa.String),
        _required("reading", sa.String),
        _required("file", sa.LargeBinary),
    )
    for name in ("slots", "choices", "dismissals"):
        op.create_table(
            name,
            _story(),
            sa.Column("start", sa.Integer, primary_key=True),
            sa.Column("end", sa.Integer, primary_key=True),
            _required("record", sa.String),
        )
    op.create_table(
        "steps",
        _story(),
        sa.Column("number", sa.Integer, primary_key=True),
        _required("label", sa.String),
        sa.Column("start", sa.Integer),
        sa.Column("end", sa.Integer),
        _required("change", sa.LargeBinary),
    )
