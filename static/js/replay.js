// Steps through a finished game, or a winning line, without asking the server.

const page = document.querySelector(".replay");
const captions = JSON.parse(document.getElementById("captions").textContent);
const first = Number(page.dataset.first);
const last = first + captions.length - 1;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
let step = Number(page.dataset.step);

function draw() {
  for (const shape of page.querySelectorAll("[data-from]")) {
    shape.toggleAttribute("hidden", step < shape.dataset.from || step > shape.dataset.to);
  }
  page.querySelector("#moves [aria-current]")?.removeAttribute("aria-current");
  page.querySelector(`#moves [data-step="${step}"]`)?.setAttribute("aria-current", "step");
  page.querySelector(".cursor")?.setAttribute("transform", `translate(${step})`);
  page.querySelector(".again [name=move]").value = step;
}

function show(wanted) {
  const before = step;
  step = Math.max(first, Math.min(last, wanted));
  if (step === before) return;
  draw();
  document.getElementById("caption").textContent = captions[step - first];
  const address = new URL(location);
  address.searchParams.set("move", step);
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll(".languages a")) {
    link.search = new URLSearchParams({ next: address.pathname + address.search });
  }
}

function go(where) {
  show({ first, previous: step - 1, next: step + 1, last }[where]);
}

page.addEventListener("click", (event) => {
  const strip = event.target.closest("#strip svg")?.getBoundingClientRect();
  if (strip) return show(Math.floor(((event.clientX - strip.left) / strip.width) * (last + 1)));
  const control = event.target.closest("[data-go], a[data-step]");
  if (!control) return;
  event.preventDefault();
  if (control.dataset.go) return go(control.dataset.go);
  show(Number(control.dataset.step));
  page.querySelector(".board").scrollIntoView({ block: "nearest" });
});

addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
  event.preventDefault();
  go(KEYS[event.key]);
});

// The review may arrive drawn for a step that the reader has since left.
addEventListener("refreshed", draw);
addEventListener("pageshow", draw);
