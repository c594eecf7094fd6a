"""Sharing a queue of rows between workers, so that each row is taken up by one, and by another if that one dies."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import Q, QuerySet
from django.utils import timezone

Rows = TypeVar("Rows", bound=QuerySet[Any])


@dataclass(frozen=True)
class Lease:
    """A column says from when a row is due. Taking the row up puts that off, for as long as the work may take."""

    column: str
    length: timedelta

    def due_among(self, rows: Rows) -> Rows:
        """Return the rows that nobody holds, those that have waited longest first."""
        now = timezone.now()
        has_come = Q(**{f"{self.column}__lte": now})
        # Nothing is due later than a lease from now, unless the system clock has been set back.
        is_too_far_off = Q(**{f"{self.column}__gt": now + 2 * self.length})
        return rows.filter(has_come | is_too_far_off).order_by(self.column)

    def take(self, row: QuerySet[Any]) -> bool:
        """Take up a row that is due. Return False if another worker came first."""
        return self.renew(self.due_among(row))

    def renew(self, row: QuerySet[Any]) -> bool:
        """Hold a row for another length. Return False if there is no such row."""
        return bool(row.update(**{self.column: timezone.now() + self.length}))
