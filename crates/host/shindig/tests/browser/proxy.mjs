// A network that can be made to fail, between one phone and the server.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function startProxy(t, server) {
  const pairs = new Set();
  let isDown = false;
  const listener = createServer((phone) => {
    if (isDown) return phone.destroy();
    const upstream = connect(server.port, "127.0.0.1");
    const pair = { phone, upstream, up: true, down: true };
    pairs.add(pair);
    for (const [from, to, way] of [
      [phone, upstream, "up"],
      [upstream, phone, "down"],
    ]) {
      from.on("data", (bytes) => {
        pair.isSocket ||= bytes.includes("Upgrade: websocket");
        if (pair[way]) to.write(bytes);
      });
      from.on("close", () => pair.up && pair.down && to.end());
      from.on("error", () => {});
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const cut = (which) => {
    for (const { phone, upstream } of [...pairs].filter(which)) {
      phone.destroy();
      upstream.destroy();
    }
  };
  t.after(() => {
    cut(() => true);
    listener.close();
  });
  return {
    url: Object.assign(new URL(server.url), { port: listener.address().port }).href,
    /** The open WebSockets lose what is sent, and neither end is told. New ones work. */
    silence({ up = false } = {}) {
      for (const pair of pairs) if (pair.isSocket) Object.assign(pair, { up, down: false });
    },
    /** The server at last learns that the silenced sockets have gone. */
    closeSilenced: () => cut((pair) => !pair.down),
    goDown() {
      isDown = true;
      cut(() => true);
    },
    comeBack() {
      isDown = false;
    },
  };
}
