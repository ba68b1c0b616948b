// What a match had hidden, for one that ended before its game could show it.

/** @import { LastMatch } from "../types/generated/protocol.js" */
/** @import { Party } from "./types.js" */
import { h, render } from "../ui/dom.js";
import { cutShort } from "../ui/ending.js";
import { loadGame } from "../ui/stage.js";

/** The game's own, drawn from the final view while the room has it. @param {Party} party @param {LastMatch} last */
export function epilogue({ client: { view }, room, you }, { id, game, results }) {
  if (!cutShort(results) || room.match?.id !== id || !view) return null;
  const fill = async (/** @type {HTMLElement} */ element) => {
    const screens = await loadGame(game).catch(reportError);
    render(element, screens?.epilogue?.(view, you.seat));
  };
  // A redraw leaves the inside of a tag with a hyphen alone.
  return h("game-epilogue", { key: id, "data-game": game, ref: fill });
}
