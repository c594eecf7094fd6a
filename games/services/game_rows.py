"""The two statements that write a game. Each is built once, where the ORM would build it for every move."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections

from games.database import adapted
from games.models import Game


def update(game_id: int, version: int, columns: dict[str, Any]) -> bool:
    """Do `Game.objects.filter(pk=game_id, version=version).update(**columns)`, and return whether it found the row."""
    db = connections[DEFAULT_DB_ALIAS]
    with db.cursor() as cursor:
        cursor.execute(_update_statement(tuple(columns)), [*adapted(db, columns.values()), game_id, version])
        return bool(cursor.rowcount)


def insert(columns: dict[str, Any]) -> int:
    """Add a game, and return its id. A column that is left out must be nullable, or have a `db_default`."""
    db = connections[DEFAULT_DB_ALIAS]
    statement = _insert_statement(tuple(columns))
    values = adapted(db, columns.values())
    with db.cursor() as cursor:
        if db.vendor == "sqlite":  # Older ones lack RETURNING.
            cursor.execute(statement, values)
            return int(cursor.lastrowid)
        cursor.execute(f"{statement} RETURNING id", values)
        return int(cursor.fetchone()[0])


@cache
def _update_statement(columns: tuple[str, ...]) -> str:
    quote = connection.ops.quote_name
    assignments = ", ".join(f"{quote(column)} = %s" for column in columns)
    return f"UPDATE {quote(Game._meta.db_table)} SET {assignments} WHERE id = %s AND version = %s"


@cache
def _insert_statement(columns: tuple[str, ...]) -> str:
    quote = connection.ops.quote_name
    names = ", ".join(map(quote, columns))
    placeholders = ", ".join("%s" for _ in columns)
    return f"INSERT INTO {quote(Game._meta.db_table)} ({names}) VALUES ({placeholders})"
