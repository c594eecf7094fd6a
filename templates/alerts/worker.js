{% load static %}const ANSWER_MS = 15000;

{# One at a time, or an alert would miss the one just before it. #}
let lastShown = Promise.resolve();
addEventListener("push", (event) => {
  const alert = event.data.json();
  lastShown = lastShown.catch(() => {}).then(() => showAlert(alert));
  event.waitUntil(lastShown);
});

{# An alert replaces the last one of its match. Safari ignores the tag, so that one is also closed. #}
async function showAlert({ title, body, url, tag }) {
  const shown = await registration.getNotifications().catch(() => []);
  for (const earlier of shown) if (earlier.data?.url === url) earlier.close();
  const options = { body, tag, renotify: true, data: { url }, icon: "{% static 'img/icon-192.png' %}" };
  await registration.showNotification(title, options);
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain(event.newSubscription)));

{# The push service has dropped this browser's address. Not every browser brings a new one. #}
async function subscribeAgain(replacement) {
  const ask = (options) => fetch("{% url 'alerts' %}", { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(ANSWER_MS), ...options });
  const answer = await ask();
  const { isWanted, key, csrfToken } = answer.ok ? await answer.json() : {};
  if (!isWanted) return;
  const subscription = replacement ?? (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  const { endpoint, keys } = subscription.toJSON();
  await ask({ method: "POST", body: new URLSearchParams({ csrfmiddlewaretoken: csrfToken, endpoint, ...keys }) });
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(new URL(event.notification.data.url, location.origin).href));
});

async function openPage(url) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  {# A window may refuse the focus, as one does that a phone has put to sleep. #}
  const focused = await windows.find((window) => window.url === url)?.focus().catch(() => null);
  return focused ?? clients.openWindow(url);
}
