// Keeps the elements that follow a topic up to date. games/web/live.py says how.
import { Connection } from "./connection.js";
import { patch } from "./patch.js";

const GAP_MS = 1000;
const POLL_GAP_MS = 2500;
const ANSWER_MS = 10000;

const parts = [...document.querySelectorAll("[data-topic]")];
const query = new URLSearchParams([...new Set(parts.map((part) => part.dataset.topic))].map((topic) => ["topic", topic]));
const topicOf = (part) => part.dataset.topic.replace(/~[^~]*$/, "");
const told = new Map();
let isFetching = false;
let polledAt = -Infinity;

// A page has one connection, which carries its topics beside whatever else it is for.
export function connect({ path = "/ws/live/", question = () => ({}), poll, onMessage, ...options } = {}) {
  return new Connection({
    ...options,
    question,
    path: path + (path.includes("?") ? "&" : "?") + query,
    poll: (signal) => {
      pollStamps().catch(() => {});
      return poll?.(signal);
    },
    onMessage: (message) => (message.stamps ? hear(message) : onMessage?.(message)),
  });
}

async function pollStamps() {
  if (!parts.length || performance.now() - polledAt < POLL_GAP_MS) return;
  polledAt = performance.now();
  const response = await fetch(`/live/?${query}`, { signal: AbortSignal.timeout(ANSWER_MS) });
  if (response.ok) hear(await response.json());
}

async function hear({ stamps }) {
  for (const [topic, stamp] of Object.entries(stamps)) told.set(topic, stamp);
  if (isFetching) return;
  isFetching = true;
  for (let stale; (stale = parts.find(isStale)); ) {
    await refresh(stale).catch(() => {}); // It stays stale, and is tried again.
    await new Promise((resolve) => setTimeout(resolve, GAP_MS));
  }
  isFetching = false;
}

function isStale(part) {
  return told.has(topicOf(part)) && told.get(topicOf(part)) !== part.dataset.stamp;
}

async function refresh(part) {
  const [topic, asked] = [topicOf(part), told.get(topicOf(part))];
  const response = await fetch(part.dataset.source ?? location.href, { signal: AbortSignal.timeout(ANSWER_MS) });
  if (response.status === 404) return location.reload();
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  patch([...page.querySelectorAll("[data-topic]")].map((fresh) => fresh.outerHTML).join(""));
  // What was fetched is at least as new as what was told before it.
  if (told.get(topic) === asked) told.delete(topic);
  dispatchEvent(new Event("refreshed"));
}

if (parts.length && !document.querySelector("[data-socket]")) connect();
