from datetime import datetime, timedelta

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.database.prepared import prepared

# The name by which the browser's people are found, and the id of the one who is playing now.
BROWSER = "browser"
GUEST = "player"
# The names under which seats are lent to it. Those taken while someone is signed in end when they sign out.
DEVICE = "device"
MEMBERS_DEVICE = "members_device"
LAST_VISIT = "last_visit"
# For how long a browser that never got its new key can come back with the old one.
OLD_KEY_LIFE = timedelta(days=7)


def today() -> str:
    return timezone.now().date().isoformat()


# Sessions are signed with this class's name, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    """A browser's guests, and the seats that were lent to it before someone signed in, outlast their signing out."""

    needs_new_key = False

    def flush(self) -> None:
        if not (kept := self._without_the_member()):
            super().flush()
            return
        self.clear()
        self.update(kept)
        # Under the same key for now, because this may be a socket, which cannot set a cookie.
        self.save()
        self.needs_new_key = True

    def cycle_key(self) -> None:
        old_key = self.session_key
        kept = self._without_the_member()
        super().cycle_key()
        if old_key and GUEST in kept:
            # The answer that carries the new key may never arrive, and a guest has no other way back.
            expiry = timezone.now() + OLD_KEY_LIFE
            # Or a poll that is on its way would renew it, and its answer would put the old key back.
            kept[LAST_VISIT] = today()
            self.model.objects.create(session_key=old_key, session_data=self.encode(kept), expire_date=expiry)

    def _get_session_from_db(self) -> Session | None:
        if session := _unexpired.first(self.session_key, timezone.now()):
            return session
        self._session_key = None
        return None

    def _without_the_member(self) -> dict[str, object]:
        return {name: self[name] for name in (BROWSER, GUEST, DEVICE) if name in self}


@prepared
def _unexpired(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
