/** @import { Party, Sheet } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { botsButton } from "./bots.js";
import { inviteSheet } from "./invite.js";
import { departed, departedSheet } from "./manage.js";
import { nameField, readName } from "./name.js";
import { roster } from "./people.js";
import { instructionList } from "./run-up.js";
import { commandButton, confirmSheet, sheetButton } from "./sheet.js";
import { standingsSheet } from "./standings.js";

const leaveSheet = confirmSheet({
  question: "Leave the party?",
  warning: "You give up your place in any match. Your points are kept in case you join again.",
  yes: "Leave the party",
  command: { type: "leave" },
});
const endMatchSheet = confirmSheet({
  question: "End the match?",
  warning: "The points so far count, but nobody wins.",
  yes: "End it now",
  command: { type: "endMatch" },
});
const abortSheet = confirmSheet({
  question: "Call it off?",
  warning: "This game stops, and nobody scores.",
  yes: "Yes, call it off",
  command: { type: "abort" },
});
const endPartySheet = confirmSheet({
  question: "End the party?",
  warning: "The winner is crowned, and the next party starts from zero.",
  yes: "Show the final standings",
  command: { type: "endParty" },
});

/** @type {Sheet} */
export const menuSheet = (party) => ({
  title: "Menu",
  body: [
    party.isHost &&
      party.room.absentHost !== null &&
      h("p.muted", null, "You are the host until the real one is back."),
    party.isHost && h(".choices", null, hostPowers(party)),
    h(
      ".choices",
      null,
      sheetButton(party, ".quiet", inviteSheet, "Invite friends"),
      sheetButton(party, ".quiet", rulesSheet, "How to play"),
      party.room.matchesPlayed > 0 && sheetButton(party, ".quiet", standingsSheet, "Standings"),
      party.room.phase !== "PLAYING" && sheetButton(party, ".quiet", renameSheet, "Change name"),
      sheetButton(party, ".quiet", leaveSheet, "Leave"),
    ),
    h("h3", null, party.isHost ? "Pick someone to manage" : "Who is here"),
    roster(party),
  ],
});

/** @param {Party} party */
function hostPowers(party) {
  const { phase, match, locked } = party.room;
  const paused = match?.paused === "host";
  const isIdle = ["WAITING", "ROUND_RESULTS", "FINAL_STANDINGS"].includes(phase);
  return [
    phase === "PLAYING" && [
      commandButton(
        party,
        ".primary",
        { type: "pause", paused: !paused },
        paused ? "Resume" : "Pause",
      ),
      sheetButton(party, "", endMatchSheet, "End the match"),
    ],
    !isIdle && sheetButton(party, "", abortSheet, "Call it off"),
    phase !== "WAITING" && commandButton(party, "", { type: "addBot" }, "Add a bot"),
    phase !== "WAITING" && botsButton(party),
    commandButton(
      party,
      "",
      { type: "lock", locked: !locked },
      icon("lock"),
      locked ? "Unlock room" : "Lock room",
    ),
    departed(party).length > 0 && sheetButton(party, "", departedSheet, "Left or removed"),
    isIdle && phase !== "FINAL_STANDINGS" && sheetButton(party, "", endPartySheet, "End the party"),
  ];
}

/** @type {Sheet} */
const rulesSheet = ({ game }) => ({ title: game.displayName, body: instructionList(game) });

/** @type {Sheet} */
const renameSheet = ({ me, run, open }) => {
  const onsubmit = async (/** @type {any} */ event) => {
    event.preventDefault();
    const form = event.target;
    const refusal = await run({ type: "rename", name: readName(form) });
    if (!refusal && form.isConnected) open(null);
  };
  return {
    title: "Change name",
    body: h("form.stack", { onsubmit }, nameField(me?.name, ""), h("button.primary", null, "Save")),
  };
};
