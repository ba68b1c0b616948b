import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { createState } from "./state.mjs";
import { World } from "./world.mjs";

const MOVE = 0;
let roomsMade = 0;

class PixelPushers extends Room {
  maxClients = 8;
  maxMessagesPerSecond = 60;
  world = new World(roomsMade++);

  onCreate() {
    const { state, copy } = createState(this.maxClients);
    this.state = state;
    // One timer a room does two ticks and a patch. `setFixedTimestep` would wake twice as often,
    // and skip a beat in every hundred, which alone makes the p99 gap 100 ms.
    this.setTimestep(() => {
      this.world.tick();
      this.world.tick();
      copy(this.world);
      this.broadcastPatch();
    }, 1000 / 15);
    this.patchRate = null;
    const signed = (/** @type {number} */ byte) => (byte << 24) >> 24;
    this.onMessageBytes(MOVE, (client, bytes) =>
      client.userData.steer(signed(bytes[0]), signed(bytes[1])),
    );
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    client.userData = this.world.pushers[this.clients.length - 1];
  }
}

const transport = new WebSocketTransport({ pingInterval: 5000 });
const server = new Server({ transport, greet: false });
server.define("pixel-pushers", PixelPushers);
await server.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${transport.server.address().port}`);
