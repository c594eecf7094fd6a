// Soft tones for a join, a move and each kind of ending, made on the spot.

import { rememberedToggle } from "./choices.js";

const TUNES = { join: [523, 784], move: [440], won: [523, 659, 784, 1047], lost: [330, 294, 220], tied: [392, 392] };
const isMuted = rememberedToggle(document.getElementById("mute"), "muted");
let audio;

// Safari allows sound only from a context that a gesture started.
addEventListener("click", () => isMuted() || context().resume(), { once: true });

function context() {
  return (audio ??= new AudioContext());
}

export function play(tune) {
  if (!TUNES[tune] || isMuted() || (!audio && navigator.userActivation?.hasBeenActive === false)) return;
  const output = context();
  // Tones given to a suspended context would all sound at once when it resumes.
  if (output.state !== "running" && output.currentTime > 0) return;
  TUNES[tune].forEach((frequency, index) => {
    const start = output.currentTime + index * 0.11;
    const tone = new OscillatorNode(output, { frequency });
    const volume = new GainNode(output, { gain: 0 });
    volume.gain.setTargetAtTime(0.07, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.04, 0.05);
    tone.connect(volume).connect(output.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}
