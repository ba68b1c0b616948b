/** Joins the shared room in the background. It returns at once and never throws. */
export function createRoomClient(options: RoomClientOptions): RoomClient;

export type GameId = "flappy-buffalo" | "powder-day" | "pearl-street-dash";

export interface RoomClientOptions {
  gameId: GameId;
  /** The version of the game's scoring and physics. Each has its own board. */
  rulesVersion: string;
  /** Each snapshot replaces the one before. `nickname` is this player's name on the boards. */
  onSnapshot?: (snapshot: Snapshot, nickname: string) => void;
  /** `code` says why, when a call, a run or the client itself has just been refused. */
  onStatus?: (status: Status, code?: Code) => void;
}

export interface RoomClient {
  /** Makes this the active run. `seed` is an unsigned 32-bit integer. */
  startRun(run: { runId: string; seed: number }): void;
  /** What a pickup is worth now. Read it once a tick. */
  getScoringContext(): ScoringContext;
  /** Reports a sun (1) or a snowflake (3) for the room's progress. */
  recordPickup(pickup: { runId: string; pickupId: string | number; basePoints: 1 | 3 }): void;
  /** Submits the final score. The client does any retrying, across pages too. */
  finishRun(result: { runId: string; score: number; durationTicks: number }): void;
  /** Releases the connection. No callback follows. */
  close(): void;
}

export interface ScoringContext {
  readonly multiplier: 1 | 2;
  /** Null outside a surge. */
  readonly eventId: string | null;
}

export type Connection = "connecting" | "online" | "offline" | "closed";

export type RunState =
  "local" | "registering" | "registered" | "pending" | "submitted" | "rejected";

export interface Status {
  connection: Connection;
  /** The run that `runState` is about, which may be an earlier one. Null before the first. */
  runId: string | null;
  runState: RunState;
}

export interface Snapshot {
  protocolVersion: 1;
  roomId: string;
  version: number;
  /** Unix milliseconds. */
  serverTimeMs: number;
  progressEpoch: number;
  /** From 0 to `target`. */
  progress: number;
  target: 100;
  surge: Surge | null;
  activePlayers: number;
  leaderboards: Leaderboard[];
}

export interface Surge {
  eventId: string;
  startsAtMs: number;
  endsAtMs: number;
}

export interface Leaderboard {
  gameId: GameId;
  rulesVersion: string;
  /** At most 10, highest first. */
  entries: { nickname: string; score: number }[];
}

export type Code =
  | "BAD_REQUEST"
  | "UNSUPPORTED_PROTOCOL"
  | "UNKNOWN_GAME"
  | "BAD_RULES_VERSION"
  | "BAD_RUN_ID"
  | "BAD_SEED"
  | "BAD_SCORE"
  | "BAD_DURATION"
  | "BAD_PICKUP_ID"
  | "BAD_BASE_POINTS"
  | "BAD_BATCH"
  | "TOO_MANY_PICKUPS"
  | "TOO_MANY_BOARDS"
  | "STALE_EPOCH"
  | "SESSION_EXPIRED"
  | "WRONG_PLAYER"
  | "NOT_SIGNED_IN"
  | "UNKNOWN_RUN"
  | "NOT_YOUR_RUN"
  | "RUN_EXPIRED"
  | "RUN_FINISHED"
  | "UNAVAILABLE"
  | "QUEUE_FULL"
  | "RETRIES_EXHAUSTED";
