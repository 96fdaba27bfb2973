"""Running the migrations. Apart from `database`, because importing Alembic is slow."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, inspect

from digest.files import bundled


def copy_tables(connection: Connection, schema: str) -> None:
    """Copy a PostgreSQL archive's tables into a schema of their own."""
    connection.exec_driver_sql(f'DROP SCHEMA IF EXISTS "{schema}" CASCADE; CREATE SCHEMA "{schema}"')
    for table in inspect(connection).get_table_names():
        connection.exec_driver_sql(f'CREATE TABLE "{schema}"."{table}" AS TABLE "{table}"')


def upgrade(connection: Connection) -> None:
    """Bring an archive to the current schema in one transaction, so that a kill leaves it as it was."""
    if connection.dialect.name == "sqlite":
        # Rebuilding a table with foreign keys on would delete the rows that refer to it.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
    connection.commit()
