// Leaving and reporting, which are at hand at every moment of a duel.

/** @import { Complaint } from "../types/generated/protocol.js" */
/** @import { Sheet, Visit } from "./types.js" */
import { h } from "../ui/dom.js";
import { toast } from "../ui/notify.js";
import { call } from "./call.js";
import { operatorLine } from "./frame.js";

/** @type {[Complaint, string][]} */
const COMPLAINTS = [
  ["cheating", "They seem to be cheating"],
  ["disrupting", "They spoil rounds on purpose"],
  ["other", "Something else"],
];

/** @param {Visit} visit */
export function menuButtons({ room, open }) {
  const opener = (/** @type {string} */ name, /** @type {Sheet} */ sheet) =>
    h("button.quiet.small", { "aria-haspopup": "dialog", onclick: () => open(sheet) }, name);
  const hasRival = room.players.length > 1 || room.results.length > 0;
  return [hasRival && opener("Report", reportSheet), opener("Leave", leaveSheet)];
}

/** @type {Sheet} */
const leaveSheet = ({ room, run, open }) => ({
  title: "Leave the duel?",
  body: [
    room.phase === "PLAYING" && h("p.error", null, "The round ends at once, with no score."),
    h("p", null, "You give up your seat and go back to the lobby. Recorded results are kept."),
    h("button.bad", { onclick: () => run({ type: "leave" }) }, "Leave the duel"),
    h("button", { onclick: () => open(null) }, "Stay"),
  ],
});

/** @type {Sheet} */
const reportSheet = ({ about, open }) => {
  /** @param {Complaint} complaint */
  const send = async (complaint) => {
    try {
      await call("reports", { complaint });
      open(null);
      toast("Your report is stored for the operator.", "good");
    } catch (/** @type {any} */ { message }) {
      toast(message, "bad");
    }
  };
  return {
    title: "Report your rival",
    body: [
      h("p", null, "The operator sees both names and the round. Your rival is not told."),
      COMPLAINTS.map(([complaint, words]) =>
        h("button", { onclick: () => send(complaint) }, words),
      ),
      operatorLine(about),
    ],
  };
};
