"""All SQL. Each module holds plain functions over a transaction from `Database`."""
