// What every page does.
import "./attention.js";
import "./errors.js";
import "./identity.js";
import "./install.js";
import "./later.js";
import "./live.js";
import "./share.js";
import "./summons.js";
import "./taps.js";
import "./times.js";
import "./typed-name.js";
