// What goes into the state machine and what comes out; the same JSON as the Rust client's.

import type { Code, Snapshot, Status } from "../room-client.js";

export interface Options {
  gameId: string;
  rulesVersion: string;
  nonce: number;
  visible: boolean;
  stored: StoredRun[];
}

export interface Outcome {
  score: number;
  durationTicks: number;
}

export interface StoredRun {
  runId: string;
  credential: string;
  result: Outcome | null;
}

export interface Pickup {
  pickupId: string;
  basePoints: number;
}

export interface Batch {
  credential: string;
  batchId: string;
  epoch: number;
  pickups: Pickup[];
}

export type Request =
  | { type: "session"; gameId: string; rulesVersion: string; previous: string | null }
  | { type: "start"; session: string; runId: string; seed: number }
  | ({ type: "finish"; credential: string } & Outcome)
  | { type: "pickups"; session: string | null; batch: Batch };

export type ClientMessage = Request | { type: "hello"; session: string } | { type: "heartbeat" };

export type ServerMessage =
  | { type: "session"; session: string; playerTag: string; nickname: string }
  | { type: "registered"; credential: string }
  | { type: "submitted" }
  | { type: "acknowledged"; batchId: string }
  | { type: "snapshot"; snapshot: Snapshot }
  | { type: "error"; code: Code; batchId?: string | null };

export type Input =
  | { type: "startRun"; runId: string; seed: number }
  | ({ type: "recordPickup"; runId: string } & Pickup)
  | ({ type: "finishRun"; runId: string } & Outcome)
  | { type: "visibility"; visible: boolean }
  | { type: "network"; up: boolean }
  | { type: "response"; id: number; message: ServerMessage | null }
  | { type: "opened" | "lost"; socket: number }
  | { type: "received"; socket: number; message: ServerMessage }
  | { type: "close" | "wake" };

export type Effect =
  | { type: "post"; id: number; message: Request }
  | { type: "open"; socket: number }
  | { type: "send"; message: ClientMessage }
  | { type: "hangup" }
  | { type: "store"; key: string; run: StoredRun }
  | { type: "forget"; key: string }
  | { type: "snapshot"; snapshot: Snapshot }
  | { type: "status"; status: Status; code: Code | null };
