// A network on loopback that can be made to fail, between a client and a server.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * Passes connections on to `server.port`, which is read anew for each, until the test ends.
 * `alter(bytes, { way, connection })` gives what is passed on in place of `bytes`, which may be
 * nothing. The way is `up` or `down`, and `connection.cut()` hangs up on both ends.
 */
export async function startProxy(t, server, alter = (bytes) => bytes) {
  const connections = new Set();
  let isDown = false;
  const listener = createServer({ noDelay: true }, (near) => {
    if (isDown) return near.destroy();
    const far = connect({ host: server.host ?? "127.0.0.1", port: server.port, noDelay: true });
    const connection = {
      up: true,
      down: true,
      cut() {
        near.destroy();
        far.destroy();
      },
    };
    connections.add(connection);
    for (const [from, to, way] of [
      [near, far, "up"],
      [far, near, "down"],
    ]) {
      from.on("data", (bytes) => {
        connection.isSocket ||= bytes.includes("Upgrade: websocket");
        const passed = connection[way] && alter(bytes, { way, connection });
        if (passed) to.write(passed);
      });
      from.on("close", () => connection.up && connection.down && to.end());
      from.on("error", () => {});
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const cut = (which = () => true) => {
    for (const connection of connections) if (which(connection)) connection.cut();
  };
  t.after(() => {
    cut();
    listener.close();
  });
  return {
    /** `server.url`, but leading through it. */
    url: Object.assign(new URL(server.url), { port: listener.address().port }).href,
    /** Hangs up on the open connections. New ones work. */
    cut,
    /** The open WebSockets lose what is sent, and neither end is told. New ones work. */
    silence({ up = false } = {}) {
      for (const one of connections) if (one.isSocket) Object.assign(one, { up, down: false });
    },
    /** The server at last learns that the silenced sockets have gone. */
    closeSilenced: () => cut((connection) => !connection.down),
    goDown() {
      isDown = true;
      cut();
    },
    comeBack() {
      isDown = false;
    },
  };
}
