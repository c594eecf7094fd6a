// Keeps the elements that follow a topic up to date. games/live/topics.py says how.
import { Connection } from "./connection.js";
import { patch } from "./patch.js";
import { fetchJson } from "./requests.js";
import { holdBack, letSettle } from "./taps.js";

const GAP_MS = 400;
const LONGEST_GAP_MS = 10000;
const POLL_GAP_MS = 2500;
const ANSWER_MS = 10000;

const parts = [...document.querySelectorAll("[data-topic]")];
const query = new URLSearchParams([...new Set(parts.map((part) => part.dataset.topic))].map((topic) => ["topic", topic]));
const topicOf = (part) => part.dataset.topic.replace(/~[^~]*$/, "");
const told = new Map(); // For each part, the last stamp that it has not yet caught up with.
let isFetching = false;
let lastShown = Promise.resolve();
let lastPoll = Promise.resolve();
let polledAt = -Infinity;

// A page has one connection, which carries its topics beside whatever else it is for.
export function connect({ path = "/ws/live/", question = () => ({}), poll, onMessage, ...options } = {}) {
  return new Connection({
    onReachable: sayIfUnreachable,
    ...options,
    question,
    path: `${path}${path.includes("?") ? "&" : "?"}${query}&language=${document.documentElement.lang}`,
    poll: (signal) => {
      const stamps = pollStamps();
      if (!poll) return stamps;
      stamps.catch(() => {});
      return poll(signal);
    },
    onMessage: (message) => (message.stamps ? hear(message) : onMessage?.(message)),
  });
}

function sayIfUnreachable(isReachable) {
  const notice = document.getElementById("reconnecting");
  const words = isReachable ? "" : notice.dataset.text;
  if (notice.textContent !== words) notice.textContent = words;
}

// Stamps are polled less often than a board. In between, the last answer stands.
function pollStamps() {
  if (parts.length && performance.now() - polledAt >= POLL_GAP_MS) {
    polledAt = performance.now();
    lastPoll = fetchJson(`/live/?${query}`, { signal: AbortSignal.timeout(ANSWER_MS) }).then((answer) => {
      if (answer.error) throw new Error(answer.error.code);
      hear(answer);
    });
  }
  return lastPoll;
}

async function hear({ stamps, destinations = {}, packed = [] }) {
  const left = parts.find((part) => topicOf(part) in destinations && stamps[topicOf(part)] !== part.dataset.stamp);
  if (left) {
    isFetching = true;
    return location.replace(destinations[topicOf(left)]);
  }
  // In the order of arrival. A part that cannot be unpacked stays stale, and is fetched.
  for (const each of packed) lastShown = lastShown.then(async () => show(await unpack(each))).catch(() => {});
  await lastShown;
  for (const part of parts) if (topicOf(part) in stamps) told.set(part, stamps[topicOf(part)]);
  if (isFetching) return;
  isFetching = true;
  for (let stale; (stale = parts.filter(isStale)).length; ) {
    const began = performance.now();
    // One request serves all the parts with one source. A part whose request fails stays stale, and is tried again.
    await Promise.allSettled([...new Map(stale.map((part) => [part.dataset.source, part])).values()].map(refresh));
    // The slower the server, the less often it is asked.
    const gap = Math.min(LONGEST_GAP_MS, GAP_MS + 5 * (performance.now() - began));
    await new Promise((resolve) => setTimeout(resolve, gap));
  }
  isFetching = false;
}

function isStale(part) {
  return told.has(part) && told.get(part) !== part.dataset.stamp;
}

async function refresh(part) {
  const asked = told.get(part);
  const response = await fetch(part.dataset.source ?? location.href, { signal: AbortSignal.timeout(ANSWER_MS) });
  if (response.status === 404) return location.reload();
  if (!response.ok) return;
  show(await response.text());
  // What was fetched is at least as new as what was told before it.
  if (told.get(part) === asked) told.delete(part);
}

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const fresh of page.querySelectorAll("details[id]")) fresh.open = document.getElementById(fresh.id)?.open ?? false;
  const before = placesOfButtons();
  const main = document.querySelector("main");
  const mainWasAt = main.offsetTop;
  const scrolled = [...document.querySelectorAll(".scrolls[id]")].map(({ id, scrollLeft }) => [id, scrollLeft]);
  patch([...page.querySelectorAll("[data-topic]")].map((fresh) => fresh.outerHTML).join(""));
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo({ left });
  dispatchEvent(new Event("refreshed")); // First, since a date that is reworded can move what is below it.
  holdBack([...placesOfButtons()].filter(([id, place]) => before.get(id) !== place).map(([id]) => id));
  if (main.offsetTop !== mainWasAt) letSettle(); // As by an announcement or a challenge.
}

function placesOfButtons() {
  const buttons = parts.flatMap((part) => [...part.querySelectorAll("button[id]")]);
  return new Map(buttons.map((button) => [button.id, button.getBoundingClientRect().top]));
}

if (parts.length && !document.querySelector("[data-socket]")) connect();
