// Keeps a page in step with who its browser is, and its language, which another tab can change.

const CHECK_MS = 500;
const LEAVING_MS = 10000;
const cookie = (name) => document.cookie.match(new RegExp(`(?:^|; )${document.documentElement.dataset.cookies}_${name}=(\\w+)`))?.[1];
const who = () => `${cookie("who")} ${cookie("language")}`;
const whoAtLoad = who();
let isTypedIn = false;
let leftAt = -Infinity;

// Not while this page's own form is on its way, whose answer may be what changed things.
export function reloadAsSomeoneElse() {
  if (performance.now() - leftAt < LEAVING_MS) return;
  leftAt = performance.now();
  location.reload();
}

addEventListener("input", () => (isTypedIn = true));
addEventListener("submit", (event) => event.defaultPrevented || (leftAt = performance.now()));
addEventListener("pageshow", (event) => event.persisted && location.reload());
setInterval(() => who() === whoAtLoad || isTypedIn || reloadAsSomeoneElse(), CHECK_MS);

// Signing in changes the CSRF secret, and this page may have been rendered with the old one.
document.addEventListener("formdata", ({ formData }) => {
  const secret = cookie("csrftoken");
  if (!secret || !formData.has("csrfmiddlewaretoken")) return;
  formData.set("csrfmiddlewaretoken", "a".repeat(secret.length) + secret); // Masked with zeros, as Django counts.
});
