// What a game's screens are given, and what they give back.

import type { Frames } from "../client/frames.js";
import type { Child } from "../ui/dom.js";
import type { EntityLayout, Rejection } from "./generated/protocol.js";

/** In place of a game's own `Entities`, which has the type of a row for each table. */
export type AnyEntities = Record<string, Record<string, number | boolean>>;

/** One entity. Its `id` lasts while it stays in view, and means nothing to any other viewer. */
export type Row<Fields> = { id: number } & Fields;

/** A frame's values by the names in the game's frame layout. */
export interface Frame<Entities = AnyEntities> {
  /** The match time. */
  at: number;
  world: Record<string, number>;
  seats: Record<string, number>[];
  /** Each table's rows, the oldest first. */
  entities: { [Name in keyof Entities]: Row<Entities[Name]>[] };
  /** What `entitiesAt` must know of each table. In a renumbered one, every row has a new id. */
  tables: Record<string, { fields: EntityLayout["fields"]; isRenumbered: boolean }>;
}

export interface SendOptions<Input = unknown> {
  /**
   * Joins this input to the last one, if that is still waiting its turn and was also given a
   * `merge`. It gives one input that does the work of both, or `null` to keep them apart.
   */
  merge?(waiting: Input, next: Input): Input | null;
}

/** A match as one viewer meets it, live or in a replay. */
export interface GameClient<Input = unknown, Event = unknown, Entities = AnyEntities> {
  /** The viewer's seat, or `null` for a watcher. The screen is mounted anew if it changes. */
  readonly seat: number | null;
  /** Whether this is the big screen, which is read from across a room and has no controls. */
  readonly big: boolean;
  readonly frames: Frames<Entities>;
  /** The time that a view's `endsAt` is in. It stands still during a pause. */
  matchTime(): number;
  /** Whether a bot is playing this seat now, as its own or as a stand-in. A replay cannot say. */
  isBot?(seat: number): boolean;
  /** Sends an action. The page shows any refusal; the result is for the screen's own state. */
  send(input: Input, options?: SendOptions<Input>): Promise<Rejection | null>;
  /** Says how the controls are held now. */
  steer(heading: Input): void;
  /** Listens, until the screen is destroyed, for moments worth a sound or a toast. */
  onEvent(listener: (event: Event) => void): void;
}

export interface Screen<View = unknown> {
  /**
   * Called with the first view and each changed one, and again when a seat's look changes.
   * Unchanged parts are `===` to the last.
   */
  update(view: View): void;
  destroy(): void;
}

/** What `games/<id>/index.js` exports as `mount`. */
export type Mount<View = unknown, Input = unknown, Event = unknown, Entities = AnyEntities> = (
  element: HTMLElement,
  client: GameClient<Input, Event, Entities>,
) => Screen<View>;

/**
 * What it may export as `epilogue`: what the match had hidden, in little room, for the results of
 * one that was cut short. It is given the final view and the viewer's seat.
 */
export type Epilogue<View = unknown> = (view: View, seat: number | null) => Child;

export interface Screens {
  mount: Mount;
  epilogue?: Epilogue;
}
