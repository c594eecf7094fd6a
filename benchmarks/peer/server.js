// Tic-tac-toe on boardgame.io. Usage: node server.js PORT (memory | flatfile | POSTGRES_URL)

const net = require("node:net");
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const [port, store] = process.argv.slice(2);
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line]);

const game = {
  name: "tictactoe",
  disableUndo: true, // Spares it a copy of the state with every move.
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: ({ G, playerID }, cell) => {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = playerID;
    },
  },
  endIf: ({ G, ctx }) => {
    if (LINES.some((line) => line.every((cell) => G.cells[cell] === ctx.currentPlayer))) {
      return { winner: ctx.currentPlayer };
    }
    if (!G.cells.includes(null)) return { draw: true };
  },
};

function database() {
  if (store === "memory") return undefined;
  return store === "flatfile" ? new FlatFile({ dir: "matches" }) : new PostgresStore(store, { logging: false });
}

// It has no option for the address, and would listen on every interface.
const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (wanted, callback) {
  return listen.call(this, wanted, "127.0.0.1", callback);
};

Server({ games: [game], db: database(), origins: [] }).run(Number(port));
