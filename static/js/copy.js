const button = document.getElementById("copy");
const link = document.getElementById("shared-link");
const label = button?.textContent;

button?.addEventListener("click", async () => {
  getSelection().selectAllChildren(link);
  // A plain-http address on a home network has no clipboard API. If both ways fail, the link is left selected.
  const isCopied =
    document.execCommand("copy") || (await navigator.clipboard?.writeText(link.href).then(() => true, () => false));
  if (!isCopied) return;
  getSelection().removeAllRanges();
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = label), 2000);
});
