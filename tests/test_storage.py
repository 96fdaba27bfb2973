"""The schema, backups, moves between databases, and archives of earlier versions."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from digest.errors import DigestError, UsageError
from digest.files import bundled
from digest.store.database import Database
from digest.store.tables import REVISION, metadata
from tests.world import links

NEXT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{revision}"
def upgrade():
    op.add_column("articles", sa.Column("extra", sa.Text))
    op.execute("{statement}")
"""


def test_the_migrations_make_the_schema_that_the_code_expects(each_world):
    assert ScriptDirectory(bundled("migrations")).get_current_head() == REVISION
    options = {"include_name": lambda name, kind, _: kind != "table" or not name.startswith("search")}
    with Database(each_world.database) as database, database.reading() as tx:
        assert compare_metadata(MigrationContext.configure(tx, opts=options), metadata) == []


@pytest.mark.parametrize("statement", ["SELECT 1", "SELECT broken"])
def test_a_copy_is_made_before_a_migration_and_a_failed_one_changes_nothing(
    each_world, monkeypatch, statement
):
    world, site = each_world, each_world.site()
    world.configure(site.feed(world.news(site, 2)))
    world.poll()
    later = shutil.copytree(bundled("migrations"), world.folder / "migrations")
    (later / "versions/next.py").write_text(NEXT.format(revision=REVISION, statement=statement))
    with monkeypatch.context() as upgraded:
        upgraded.setattr("digest.store.migrate.bundled", lambda _: later)
        upgraded.setattr("digest.store.database.REVISION", "next")
        if "broken" not in statement:
            assert len(world.stored()) == 2
            with Database(world.database) as database, database.reading() as tx:
                if not database.file:
                    assert tx.scalar(text(f"SELECT count(*) FROM before_{REVISION}.articles")) == 2
                    return
            with closing(sqlite3.connect(f"{database.file}.before-{REVISION}")) as copy:
                assert copy.execute("SELECT count(*) FROM archive").fetchone() == (2,)
            return
        with pytest.raises(DigestError, match="broken"):
            world.stored()
    with Database(world.database) as database, database.reading() as tx:
        assert "extra" not in tx.execute(text("SELECT * FROM articles")).keys()  # noqa: SIM118


def test_a_backup_is_a_whole_archive_and_overwrites_nothing(each_world):
    world, site = each_world, each_world.site()
    world.configure(feed := site.feed(items := world.news(site, 2)))
    world.run()
    before = world.stored()
    world.command("backup", "copies/first.db")
    assert "exists already" in world.command("backup", "copies/first.db", status=2).stderr
    world.configure(feed, database="sqlite:///copies/first.db")
    world.run()
    assert (world.stored(), world.published(), len(world.mail.to())) == (before, links(items), 1)


def test_after_a_move_to_postgresql_nothing_is_sent_again_and_nothing_pending_is_lost(world, cluster):
    site, target = world.site(), cluster.new_database()
    world.configure(feed := site.feed(items := world.news(site, 2)))
    world.run()
    site.feed(items := items + world.news(site, 1))
    world.mail.stop()
    world.run()
    world.mail.start()
    before = world.stored()
    with world.archive() as archive:
        archive.backup(target)
        with pytest.raises(UsageError, match="already holds"):
            archive.backup(target)
    world.configure(feed, database=target)
    site.feed(items := items + world.news(site, 1))
    world.run()
    assert (world.stored()[:3], world.published(), len(world.mail.to())) == (before, links(items), 3)
    with world.archive() as archive:
        assert archive.search(items[0].title)[0].id == before[0].id


def test_an_archive_of_version_1_0_0_opens_whole(world):
    """The file holds the demo's fiction, one digest of it, and a mail that is still pending."""
    packed = Path(__file__).parent / "archives/1.0.0.db.gz"
    (world.folder / "digest.db").write_bytes(gzip.decompress(packed.read_bytes()))
    world.configure()
    with world.archive() as archive:
        assert len(list(archive.export())) == 20
        assert len(archive.show(archive.search("Kestrel Bridge")[0].id).story) == 3
        assert sum(len(story.articles) for story in archive.digest("daily", 1).stories) == 20
    assert [delivery.state for delivery in world.publish()] == ["sent"]
