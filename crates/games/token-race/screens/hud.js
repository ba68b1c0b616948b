/** @import { PlayerView, View } from "../../types/generated/token-race.js" */
/** @import { GameClient } from "../../types/screen.js" */
import { banner } from "../../action/hud.js";
import { countdown } from "../../ui/countdown.js";
import { h } from "../../ui/dom.js";
import { seatBadge, seatColor, seatTag } from "../../ui/seats.js";

/** Each player's score on their own side, and the round's clock between. @param {View} view @param {GameClient<any, any>} client */
export function hud(view, client) {
  const { endsAt, timeLeftMs } = view;
  const clock =
    timeLeftMs === null && endsAt !== null
      ? countdown({ now: client.matchTime, endsAt, bar: false, ticks: true })
      : Math.ceil((timeLeftMs ?? 0) / 1000);
  return [
    view.players.map((player, seat) => scoreCard(player, seat, client.seat)),
    h(".clock.display", null, clock, h("small", null, " seconds")),
  ];
}

/** @param {PlayerView} player @param {number} seat @param {number | null} ownSeat */
function scoreCard({ name, score, connected, hasPaused }, seat, ownSeat) {
  const notes = [seat === ownSeat && "you", connected ? hasPaused && "pause used" : "away"];
  return h(
    ".runner",
    { "data-seat": seat, style: { "--seat": seatColor(seat) } },
    h("bdi", null, name),
    h(".tally", null, seatBadge(seat), h("b.display.pop", { key: score }, score)),
    h("small", null, notes.filter(Boolean).join(", ")),
  );
}

/** @param {View} view */
export function pauseText({ players }) {
  const away = players.filter(({ connected }) => !connected).map(({ name }) => name);
  return `${away.join(" and ")} lost the connection.`;
}

/** What covers the arena while nothing moves. @param {View} view @param {GameClient<any, any>} client */
export function phaseCard(view, client) {
  const seconds = () => countdown({ now: client.matchTime, endsAt: view.endsAt ?? 0, bar: false });
  if (view.phase === "PAUSED") {
    return banner(
      "paused",
      h("h2", null, "Paused"),
      h("p", null, pauseText(view)),
      h("p.huge", null, seconds()),
      h("p.small", null, "seconds to come back, or the round ends with no score."),
    );
  }
  if (view.phase !== "COUNTDOWN") return null;
  return banner(
    "countdown",
    h("h2", null, "Grab the tokens!"),
    h("p.huge", null, seconds()),
    client.seat !== null && [
      h("p", null, seatTag(client.seat, "This is you")),
      h("p.small.action-for-keys", null, "Run with the arrow keys or WASD"),
      h("p.small.action-for-touch", null, "Drag anywhere to run"),
    ],
  );
}
