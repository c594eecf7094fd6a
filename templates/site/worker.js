{% load i18n slots static %}{% get_current_language as language %}{# Shows a notice when there is no network. It keeps no other page, so it can never show an old board. #}
const CACHE = "offline-{{ edition }}-{{ language }}";
const NOTICE = "{% url 'offline' %}";
const ITS_FILES = ["{% static 'css/base.css' %}", "{% static 'css/board.css' %}"];

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([NOTICE, ...ITS_FILES])).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const forgetOthers = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(forgetOthers));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const standIn = request.mode === "navigate" ? NOTICE : ITS_FILES.includes(path) && path;
  if (standIn && request.method === "GET") {
    event.respondWith(fetchOr(standIn, request));
  }
});

{# A proxy's own page for a site that is down would be a dead end. The site's own names when to try again, and does. #}
async function fetchOr(standIn, request) {
  const response = await fetch(request).catch(() => Response.error());
  const isDown = response.type === "error" || ([502, 503, 504].includes(response.status) && !response.headers.has("Retry-After"));
  return (isDown && (await caches.match(standIn, { ignoreVary: true }))) || response;
}

{% slot "service worker" %}
