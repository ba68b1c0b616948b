// What the duel page's modules pass to each other.

import type { Client } from "../client/client.js";
import type {
  DuelAbout,
  DuelBoard,
  DuelCommand,
  DuelView,
  DuelYou,
  Rejection,
} from "../types/generated/protocol.js";
import type { Child } from "../ui/dom.js";

export interface Page {
  app: HTMLElement;
  about: DuelAbout;
  /** Asks the server who is signed in and where they sit, and shows that. */
  refresh(): void;
  show(screen: Show): void;
  /** Shows why the visitor cannot go on. */
  refuse(why: Rejection): void;
}

/** Draws into the page, and returns what to call on leaving, if anything. */
export type Show = (page: Page) => (() => void) | undefined;

/** The board, as far as it has loaded. */
export interface BoardState {
  data?: DuelBoard;
  error?: string;
}

/** One player's moment in a room. */
export interface Visit {
  about: DuelAbout;
  client: Client<DuelView, DuelYou>;
  room: DuelView;
  you: DuelYou;
  label: string;
  board: BoardState;
  /** The page saw a round that the server has since forgotten. */
  hasLostRound: boolean;
  run(command: DuelCommand): void;
  open(sheet: Sheet | null): void;
}

export type Sheet = (visit: Visit) => { title: string; body: Child };
