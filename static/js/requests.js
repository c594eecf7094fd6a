// Asking the server for JSON, from a match page.
const ANSWER_MS = 15000;

export async function fetchJson(url, options) {
  const response = await fetch(url, { signal: AbortSignal.timeout(ANSWER_MS), ...options, headers: { Accept: "application/json" } });
  if (response.status === 404) location.reload(); // An old invitation has been cleared.
  return response.json();
}

export function post(url, fields = {}) {
  const csrfmiddlewaretoken = new FormData(document.getElementById("play")).get("csrfmiddlewaretoken");
  return fetchJson(url, { method: "POST", body: new URLSearchParams({ csrfmiddlewaretoken, ...fields }) });
}
