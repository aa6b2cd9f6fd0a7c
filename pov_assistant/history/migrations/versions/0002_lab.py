"""The NER lab's projects, with their texts, labels, suggestions and steps to undo.

The revision is also the version of the records in history/lab/records.py.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Kind = type[sa.types.TypeEngine]


def _create(table: str, key: dict[str, Kind], *optional: sa.Column, **required: Kind) -> None:
    project = sa.ForeignKey("lab_projects.id", ondelete="CASCADE")
    op.create_table(
        table,
        sa.Column("project_id", sa.Integer, project, primary_key=True),
        *(sa.Column(column, kind, primary_key=True) for column, kind in key.items()),
        *optional,
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
    )


def upgrade() -> None:
    number, text = sa.Integer, sa.String
    op.create_table(
        "lab_projects",
        sa.Column("id", number, primary_key=True),
        sa.Column("title", text, nullable=False),
        sa.Column("updated", sa.Float, nullable=False),
        *(sa.Column(name, number, nullable=False) for name in ("version", "step", "serial")),
        sa.Column("place", text, nullable=False),
        sqlite_autoincrement=True,
    )
    stretch: dict[str, Kind] = {"text": number, "start": number, "end": number}
    story, type_ = sa.Column("story", number), sa.Column("type", number)
    _create("lab_types", {"id": number}, name=text, description=text, colour=number)
    _create("lab_texts", {"id": number}, story, title=text, is_manuscript=sa.Boolean)
    _create("lab_bodies", {"text": number}, words=number, outline=text, content=text)
    _create("lab_labels", stretch, type_, origin=text, serial=number)
    _create("lab_complete", stretch)
    _create("lab_aliases", {"spelling": text}, name=text)
    _create("lab_findings", stretch, findings=text)
    _create("lab_steps", {"number": number}, name=text, change=text)
