// What covers a match that stands still.

/** @import { MatchView } from "../types/generated/protocol.js" */
/** @import { Party } from "./types.js" */
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { listOf } from "../ui/words.js";
import { waitingForHost } from "./frame.js";
import { commandButton } from "./sheet.js";

/** @typedef {NonNullable<MatchView["waiting"]>} Waiting */

const NAMES_SHOWN = 3;

const REASONS = {
  recovering: "The server has restarted. Waiting for everyone to come back…",
  gathering: "Waiting for everyone to arrive…",
  deserted: "Waiting for a player to come back…",
  tooFew: "Waiting for enough players…",
};

/** @param {Party} party */
export function pauseCard(party) {
  const { match } = party.room;
  if (!match?.paused) return null;
  const content = match.waiting ? shortage(party, match, match.waiting) : wait(party, match.paused);
  return h(".paused", null, h(".card.stack.pop", null, h("h1", null, "Paused"), content));
}

/** "Waiting for Bo and Cy to come back." @param {MatchView} match @param {Waiting} waiting */
export function whoIsMissed(match, { seats }) {
  // Isolated, so that a name written from right to left does not reorder its neighbours.
  const names = seats.map((seat) => `\u2068${match.seats[seat].name}\u2069`);
  if (names.length > NAMES_SHOWN) {
    names.splice(NAMES_SHOWN - 1, Infinity, `${names.length - NAMES_SHOWN + 1} others`);
  }
  return `Waiting for ${listOf(names)} to come back.`;
}

/** @param {Party} party @param {NonNullable<MatchView["paused"]>} reason */
function wait(party, reason) {
  const command = /** @type {const} */ ({ type: "pause", paused: false });
  const resume =
    (party.isHost || party.you.mayResume) &&
    commandButton(party, ".primary.large", command, icon("play"), "Resume");
  if (reason === "host") return resume || waitingForHost(party, "resume");
  return [h("p", null, REASONS[reason]), reason === "recovering" && resume];
}

/** @param {Party} party @param {MatchView} match @param {Waiting} waiting */
function shortage(party, match, waiting) {
  const { client, me, isHost } = party;
  const seconds = countdown({ now: () => client.roomTime(), endsAt: waiting.until, bar: false });
  const hasStandIns = waiting.then === "standIn";
  const mayAsk = hasStandIns && (isHost || me?.role === "player");
  const outcome = hasStandIns ? "A bot takes over in " : "The match ends in ";
  return [
    h("p.missed", null, whoIsMissed(match, waiting)),
    h("p.display", null, outcome, seconds, " s"),
    mayAsk &&
      h(
        "button.primary",
        { onclick: () => callStandIns(party) },
        icon("bot"),
        "Let a bot play now",
      ),
  ];
}

/** One at a time, since the first may be enough. @param {Party} party */
async function callStandIns({ client, room, run }) {
  for (const seat of room.match?.waiting?.seats ?? []) {
    const { match } = client.room ?? room;
    if (!match?.waiting?.seats.includes(seat)) continue;
    await run({ type: "standIn", member: match.seats[seat].member });
  }
}
