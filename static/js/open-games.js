// Marks the viewer's own invitations in "Open games". The list that a socket brings is the same for everyone.

const lobby = document.getElementById("lobby");
const viewer = new Set(lobby.dataset.asHost.split(" "));

function markOwn() {
  for (const row of lobby.querySelectorAll("[data-hosts]")) {
    if (!row.dataset.hosts.split(" ").some((host) => viewer.has(host))) continue;
    const state = row.querySelector(".state");
    state.textContent = lobby.dataset.own;
    state.classList.remove("urgent");
  }
}

markOwn();
addEventListener("refreshed", markOwn);
