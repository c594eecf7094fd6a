// "Notify me": Web Push for this browser, or a line on why it cannot have that.
import { fetchJson, post } from "./requests.js";

const READY_MS = 10000;
const line = document.getElementById("notify");
const [words, on, off] = line?.children ?? [];
const text = line?.dataset;

function show(sentence, button) {
  words.textContent = sentence;
  for (const each of [on, off]) each.hidden = each !== button;
}

function obstacle() {
  if (!isSecureContext) return text.insecure;
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    return navigator.standalone === false ? text.install : text.unsupported;
  }
  return Notification.permission === "denied" ? text.denied : "";
}

function worker() {
  return Promise.race([navigator.serviceWorker.ready, new Promise((_, reject) => setTimeout(reject, READY_MS))]);
}

async function register(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  const { error } = await post(text.url, { endpoint, ...keys });
  return error ? show(error.message, on) : show(text.on, off);
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return show(obstacle(), obstacle() ? null : on);
  const [{ pushManager }, { key }] = await Promise.all([worker(), fetchJson(text.url)]);
  // One from before may be someone else's, or for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  await register(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
}

async function turnOff() {
  await post(text.url);
  show("", on);
  await (await (await worker()).pushManager.getSubscription())?.unsubscribe();
}

// Whatever this match's alert said, the page now says better.
async function closeAlerts() {
  if (document.hidden) return;
  for (const alert of await (await worker()).getNotifications()) if (alert.data.url === location.pathname) alert.close();
}

async function start() {
  if (obstacle()) return show(obstacle());
  if (!("wasOn" in text && (await fetchJson(text.url)).isOn)) return show("", on);
  show(text.on, off);
  document.addEventListener("visibilitychange", closeAlerts);
  closeAlerts();
  const subscription = await (await worker()).pushManager.getSubscription();
  return subscription ? register(subscription) : show("", on); // Which renews it, and follows a new address.
}

if (line) {
  for (const [button, action] of [[on, turnOn], [off, turnOff]]) {
    button.addEventListener("click", async () => {
      if (button.hasAttribute("aria-busy")) return;
      button.setAttribute("aria-busy", "true");
      await action().catch(() => show(text.failed, button));
      button.removeAttribute("aria-busy");
      (on.hidden ? off : on).focus();
    });
  }
  start().catch(() => {});
}
