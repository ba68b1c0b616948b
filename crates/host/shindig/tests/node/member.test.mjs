import assert from "node:assert/strict";
import { test } from "node:test";
import { labels } from "../../web/party/member.js";

test("someone who only stands in for the host is not called the host", () => {
  const ana = { id: 1, role: "player", connected: false };
  const bo = { id: 2, role: "player", connected: true };
  const said = (room) => [ana, bo].map((member) => labels({ room, players: [ana, bo] }, member));
  assert.deepEqual(said({ host: 2, absentHost: 1 }), ["Host · Away", "Stand-in host"]);
  assert.deepEqual(said({ host: 2, absentHost: null }), ["Away", "Host"]);
});
