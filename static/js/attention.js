// The tab's title and icon say when something waits, which works wherever alerts do not.
const icon = document.querySelector("[rel=icon]");
const icons = [icon.href, icon.dataset.urgent];
let title = document.title;
let isUrgent = false;

export function showTitle(newTitle = title, needsViewer = isUrgent) {
  [title, isUrgent] = [newTitle, needsViewer];
  const count = Number(document.getElementById("waiting")?.dataset.count ?? 0);
  document.title = count ? `(${count}) ${title}` : title;
  const wanted = icons[Number(isUrgent || count > 0)];
  if (icon.getAttribute("href") !== wanted) icon.href = wanted;
}

showTitle();
addEventListener("refreshed", () => showTitle());
