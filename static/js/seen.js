// Tells the server that a game is in view, when it is waiting to hear that. Its clock does not run until then.

const RETRY_MS = 1000;

export class Sighting {
  #send;
  #last = { game: 0, at: -Infinity };

  // `send` takes the fields of an action.
  constructor(send) {
    this.#send = send;
  }

  // Call it whenever the server has been heard from, so that a report which was lost is made again.
  report({ isUnseen, game }) {
    const isRepeat = game === this.#last.game && performance.now() - this.#last.at < RETRY_MS;
    if (!isUnseen || document.hidden || isRepeat) return;
    this.#last = { game, at: performance.now() };
    this.#send({ action: "seen", game });
  }
}
