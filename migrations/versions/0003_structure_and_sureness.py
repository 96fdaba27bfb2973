"""From 2.0 to 3.0."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    # Every feed is read once more, since one that no longer changes may name its new address.
    op.execute("UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL")
    op.add_column("owners", sa.Column("audiences", sa.JSON))
    op.add_column("articles", sa.Column("sureness", sa.Float))
    op.add_column("articles", sa.Column("line_sureness", sa.Float))
    op.create_table("mailed_taps", sa.Column("mail", sa.BigInteger, primary_key=True, autoincrement=False))
    op.create_table(
        "rewordings",
        sa.Column("key", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("text", sa.Text),
        sa.Column("fault", sa.Text),
        sa.Column("final", sa.Boolean, nullable=False),
        sa.Column("made", sa.DateTime, nullable=False),
    )
    op.create_table(
        "secret_sites",
        sa.Column("secret", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("site", sa.Text, primary_key=True),
    )
