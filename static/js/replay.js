// Steps through a finished game without asking the server.

const page = document.querySelector(".replay");
const captions = JSON.parse(document.getElementById("captions").textContent);
const last = captions.length - 1;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
let step = Number(page.dataset.step);

function show(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  for (const shape of page.querySelectorAll("[data-from]")) {
    shape.toggleAttribute("hidden", step < shape.dataset.from || step > shape.dataset.to);
  }
  document.getElementById("caption").textContent = captions[step];
  history.replaceState(null, "", `?move=${step}`);
}

function go(where) {
  show({ first: 0, previous: step - 1, next: step + 1, last }[where]);
}

page.addEventListener("click", (event) => {
  const control = event.target.closest("[data-go], a[data-step]");
  if (!control) return;
  event.preventDefault();
  if (control.dataset.go) return go(control.dataset.go);
  show(Number(control.dataset.step));
  page.querySelector(".board").scrollIntoView({ block: "nearest" });
});

addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(KEYS[event.key]);
});
