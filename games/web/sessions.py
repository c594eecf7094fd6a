from django.contrib.sessions.backends import db

GUEST = "player"
DEVICE = "device"


# Sessions are signed with this class's name, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    """Signing out leaves a browser with the guest that it had before someone signed in on it."""

    needs_new_key = False

    def flush(self) -> None:
        if GUEST not in self:
            super().flush()
            return
        kept = {name: self[name] for name in (GUEST, DEVICE) if name in self}
        self.clear()
        self.update(kept)
        # Under the same key for now, because this may be a socket, which cannot set a cookie.
        self.save()
        self.needs_new_key = True
