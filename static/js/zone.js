// Tells the server the reader's time zone, by a cookie, so that the daily puzzle follows their own date.

const YEAR_SECONDS = 366 * 24 * 60 * 60;
const cookieName = `${document.documentElement.dataset.cookies}_zone`;
const loadedAt = Date.now();

// Returns whether that is news to the server, and has been kept for it.
export function tellZone() {
  const cookie = `${cookieName}=${minutesAhead()}`;
  const isKept = () => document.cookie.split("; ").includes(cookie);
  const wasKept = isKept();
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax${secure}`;
  return !wasKept && isKept();
}

// The time is the server's, from when the page was made, since the device's own clock may be wrong.
export function isAboutToday(element) {
  const now = Date.parse(element.dataset.now) + Date.now() - loadedAt;
  return new Date(now + minutesAhead() * 60000).toISOString().startsWith(element.dataset.day);
}

function minutesAhead() {
  return -new Date().getTimezoneOffset();
}
