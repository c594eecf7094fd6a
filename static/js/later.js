// A challenge or a game that was put off stays so on this tab's next pages.

function hideIfPutOff(toast) {
  const later = toast.querySelector(".later input");
  if (!later) return;
  try {
    if (sessionStorage[toast.id]) later.checked = true;
    later.onchange = () => (sessionStorage[toast.id] = "later");
  } catch {
    // Storage is blocked, so it stays put off on this page only.
  }
}

const hideThosePutOff = () => document.querySelectorAll(".toast").forEach(hideIfPutOff);
hideThosePutOff();
addEventListener("refreshed", hideThosePutOff);
