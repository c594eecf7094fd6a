"""Single-use links, each of which gives one thing to another device. A purpose and a target's id name the thing."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db.models import QuerySet
from django.utils import timezone

from games.models import SingleUseLink
from games.refusals import Reason, require

MINUTES = 10
MOST_TO_ONE_THING = 20


def create(purpose: str, target_id: int) -> str:
    """Make a link, and return its token. Earlier links to the same thing still work, until one of them is used."""
    for oldest in to(purpose, target_id).order_by("-pk")[MOST_TO_ONE_THING - 1 :]:
        oldest.delete()
    token = secrets.token_urlsafe(24)
    expires_at = timezone.now() + timedelta(minutes=MINUTES)
    SingleUseLink.objects.create(token_hash=_hash(token), purpose=purpose, target_id=target_id, expires_at=expires_at)
    return token


def find(token: str, *purposes: str) -> SingleUseLink | None:
    """Return the link that has this token, if it is for one of these purposes and can still be used."""
    usable = SingleUseLink.objects.filter(purpose__in=purposes, expires_at__gt=timezone.now())
    return usable.filter(token_hash=_hash(token)).first()


def spend(link: SingleUseLink) -> None:
    """Use up a link, and any other to the same thing. Call it within the transaction that gives the thing."""
    was_unused, _ = SingleUseLink.objects.filter(pk=link.pk).delete()
    require(was_unused, Reason.LINK_SPENT)
    to(link.purpose, link.target_id).delete()


def to(purpose: str, target_id: int) -> QuerySet[SingleUseLink]:
    """Return the links to one thing."""
    return SingleUseLink.objects.filter(purpose=purpose, target_id=target_id)


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
