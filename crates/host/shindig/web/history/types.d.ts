import type { GameLog } from "../types/generated/protocol.js";
import type { Child } from "../ui/dom.js";

/** A log, with the seats that are left out of the results. */
export type Log = GameLog & { voidSeats?: number[] };

/** What `games/<id>/history.js` exports as `story`: the game's part of a match's page. */
export type Story = (log: Log) => Child;

/** A logged action's payload, together with its type and match time. */
// biome-ignore lint/suspicious/noExplicitAny: each game logs what it likes
export type Deed = Record<string, any> & { type: string; at: number };
