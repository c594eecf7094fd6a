import js from "@eslint/js";
import globals from "globals";

// These scripts are not linted. Every other one is, so add nothing to this list.
const EXEMPT = [
  "benchmarks/peer/server.js",
  "static/js/attention.js",
  "static/js/board-choice.js",
  "static/js/board.js",
  "static/js/choices.js",
  "static/js/clock.js",
  "static/js/connection.js",
  "static/js/dialogs.js",
  "static/js/home.js",
  "static/js/identity.js",
  "static/js/later.js",
  "static/js/leads.js",
  "static/js/live.js",
  "static/js/match.js",
  "static/js/new-tournament.js",
  "static/js/notify.js",
  "static/js/patch.js",
  "static/js/reactions.js",
  "static/js/replay.js",
  "static/js/requests.js",
  "static/js/share.js",
  "static/js/site.js",
  "static/js/sound.js",
  "static/js/taps.js",
  "static/js/times.js",
  "static/js/tournament.js",
  "templates/*/worker.js",
  "tests/browser/layout_faults.js",
];

export default [
  { ignores: [".venv/", "dist/", ...EXEMPT] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
