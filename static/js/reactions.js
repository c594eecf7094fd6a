// Reactions, shown for a moment beside their sender's name.
import { rememberedToggle } from "./choices.js";
import { closeDialogs } from "./dialogs.js";
import { post } from "./requests.js";

const SHOWN_MS = 3000;
const byId = (id) => document.getElementById(id);
const form = byId("reactions");
const isMuted = form && rememberedToggle(byId("mute-reactions"), "reactionsMuted");
const timers = {};

export function showReaction({ mark, reaction }, ownMarks) {
  const isOwn = ownMarks.includes(mark);
  if (isMuted() && !isOwn) return;
  const bubble = byId(`reaction-${mark}`);
  const words = { NAME: document.querySelector(`#seat-${mark} .name`).textContent, REACTION: form.querySelector(`[value="${reaction}"]`).title };
  bubble.textContent = reaction;
  if (!isOwn) byId("reacted").textContent = form.dataset.announcement.replace(/NAME|REACTION/g, (word) => words[word]);
  clearTimeout(timers[mark]);
  timers[mark] = setTimeout(() => (bubble.textContent = byId("reacted").textContent = ""), SHOWN_MS);
}

form?.addEventListener("click", async ({ target }) => {
  if (!target.value) return;
  closeDialogs();
  byId("alert").textContent = "";
  const { error } = await post(form.action, { reaction: target.value }).catch(() => ({ error: { message: byId("match").dataset.lost } }));
  // Answers can come in any order, and an earlier success must not wipe a refusal.
  if (error) byId("alert").textContent = error.message;
});
