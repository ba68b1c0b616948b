import type { Client } from "../client/client.js";
import type {
  Command,
  JsonValue,
  Listing,
  MemberView,
  PartyView,
  PartyYou,
  Rejection,
} from "../types/generated/protocol.js";
import type { Child } from "../ui/dom.js";

/** A dialog over the room. It closes by itself when it returns `null`. */
export type Sheet = (party: Party) => { title: Child; body: Child } | null;

/** How someone comes into a room. */
export interface Visit {
  code: string;
  role: "player" | "audience" | "screen";
  name?: string;
  /** A game to start at once, with bots. */
  tryOut?: string;
}

/** A chat line that the room has not taken. */
export interface Unsent {
  text: string;
  /** The number of the newest line when it was sent. */
  after: number;
  isRefused: boolean;
}

/** What this device knows of one chat. */
export interface ChatMemory {
  chatDraft: string;
  unsent: Unsent[];
  /** The number of the newest chat line that has been on show. */
  chatRead: number;
}

/** What this device knows and the server does not. */
export interface Local extends ChatMemory {
  invite?: { url: string; rows: string[]; localOnly: boolean };
  /** The chat of one team in one match. */
  team?: ChatMemory & { id: string; isOnShow: boolean };
  /** What has been typed to find a member by. */
  search: string;
  /** Changes that the server has yet to confirm. */
  settings: Record<string, JsonValue>;
  pack: { text: string; extend: boolean; busy?: boolean; report?: Child };
}

/** All that a part of the room's page draws from. */
export interface Party {
  client: Client<PartyView, PartyYou>;
  room: PartyView;
  you: PartyYou;
  /** Absent on the big screen. */
  me: MemberView | undefined;
  /** People and bots who play, in the order that they joined. */
  players: MemberView[];
  isHost: boolean;
  big: boolean;
  games: Listing[];
  /** The chosen game. */
  game: Listing;
  local: Local;
  /** Sends a command, and shows any refusal. */
  run(command: Command): Promise<Rejection | null>;
  open(sheet: Sheet | null): void;
  redraw(): void;
}
