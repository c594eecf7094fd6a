"""Every write. A service judges an action, commits it, and only then publishes it."""
