// One visit to a duel's room: its connection, and the page that is drawn from it.

/** @import { DuelCommand, DuelView, Rejection } from "../types/generated/protocol.js" */
/** @import { Sheet, Show, Visit } from "./types.js" */
import { layoutOf } from "../client/frames.js";
import { showNotices } from "../party/notices.js";
import { drawSheet, sheetDialog } from "../party/sheet.js";
import { keepAwake } from "../ui/awake.js";
import { ASSETS, reloadIfStale, statusBanner } from "../ui/connection.js";
import { h, render } from "../ui/dom.js";
import { announce, toast } from "../ui/notify.js";
import { muteButton, play } from "../ui/sound.js";
import { liveStage, loadGame } from "../ui/stage.js";
import { guardTaps } from "../ui/taps.js";
import { betweenRounds } from "./between.js";
import { watchBoard } from "./board.js";
import { showClosed } from "./closed.js";
import { cutOffCard, DuelClient } from "./cut-off.js";
import { topBar } from "./frame.js";
import { menuButtons } from "./menu.js";
import { departureLine, headline } from "./result.js";

const CLOSED = ["ROOM_CLOSED", "ROOM_NOT_FOUND"];

/** @param {string} code @param {string} label @returns {Show} */
export const showRoom = (code, label) => (page) => {
  const { app, about } = page;
  const client = new DuelClient({
    code,
    join: {},
    layoutOf: () => layoutOf(about.game),
    assets: ASSETS,
    base: new URL("duel/", document.baseURI),
    greeting: "api/about",
  });
  const board = watchBoard(draw);
  const letSleep = keepAwake();
  const dialog = sheetDialog(() => dialog.open || open(null));
  /** @type {Sheet | null} */
  let sheet = null;
  /** The last round seen running, until the server says that its result is stored. @type {string | undefined} */
  let unsettled;
  let hasLostRound = false;
  let hasLeft = false;

  /** @param {DuelCommand} command */
  async function run(command) {
    if (command.type === "ready" && !(await hasGame())) return;
    const refusal = await client.command(command);
    if (refusal && refusal.code !== "WRONG_PHASE" && !client.reason) toast(refusal.message, "bad");
  }

  /**
   * Waits for the game's files, since a round cannot be played without them. A browser never fetches
   * a failed module again, and in a round the reload that it needs would cost the player's pause.
   */
  async function hasGame() {
    const screens = await loadGame(about.game.id).catch(() => null);
    if (!screens && client.status === "playing") location.reload();
    return screens !== null;
  }

  /** @param {Sheet | null} next */
  function open(next) {
    sheet = next;
    draw();
    // Left on the button that opened the sheet, a game's keys would press it again.
    if (!next && client.room?.phase === "PLAYING") app.querySelector("main")?.focus();
  }

  function draw() {
    if (hasLeft) return;
    const { room, you, status } = client;
    /** @type {Visit | null} */
    const visit = room &&
      you && { about, client, room, you, label, board: board.state, hasLostRound, run, open };
    Object.assign(app.dataset, { screen: "room", status, phase: room?.phase ?? "" });
    const round = h(
      "main.round",
      { tabindex: -1, "aria-label": about.game.displayName },
      stage,
      client.isCutOff && cutOffCard(client),
    );
    render(
      app,
      h(
        ".shell",
        null,
        topBar(visit && menuButtons(visit), muteButton(draw)),
        visit && (visit.room.phase === "PLAYING" ? round : betweenRounds(visit)),
      ),
      !client.isCutOff && statusBanner(status),
      dialog,
    );
    drawSheet(dialog, visit ? sheet?.(visit) : undefined);
  }

  /** @param {DuelView | null} before @param {DuelView} room */
  function follow(before, room) {
    const result = room.results.at(-1);
    const old = before?.results.at(-1);
    const known = room.results.find(({ id }) => id === unsettled);
    if (room.phase === "PLAYING") [unsettled, hasLostRound] = [room.match?.id, false];
    else if (unsettled && known?.status !== "unconfirmed") {
      // A newcomer starts with a clean slate, which is no crash.
      const isSamePair = room.players.every((one) =>
        before?.players.some((was) => was.label === one.label),
      );
      unsettled = undefined;
      hasLostRound = !known && isSamePair;
    }
    if (!before || result?.status !== old?.status || result?.id !== old?.id) board.load();
    if (before && result && result.id !== old?.id) {
      announce(headline(result, label));
      play(result.sides.some((side) => side.label === label && side.rank === 1) ? "win" : "reveal");
    }
    if (before && room.players.length > before.players.length) {
      announce(`${room.players[1].label} has joined.`);
      play("join");
    }
    if (before && room.departure && !before.departure) announce(departureLine(room.departure));
    if (room.phase !== before?.phase) sheet = null;
  }

  /** @param {Rejection} reason */
  function exit(reason) {
    if (reason.code === "LEFT") page.refresh();
    else if (reloadIfStale(client)) hasLeft = true;
    else if (CLOSED.includes(reason.code)) page.show(showClosed(unsettled, label));
    else page.refuse(reason);
  }

  // The game's view changes often, and is no reason to draw the room again.
  let seen = { room: client.room, you: client.you, status: client.status };
  client.addEventListener("change", () => {
    const [before, { room, you, status, reason }] = [seen, client];
    if (hasLeft || (room === seen.room && you === seen.you && status === seen.status)) return;
    seen = { room, you, status };
    if (reason) return exit(reason);
    if (room && room !== before.room) follow(before.room, room);
    draw();
    if (room?.phase === before.room?.phase) return;
    app.querySelector("main")?.focus();
    guardTaps();
  });
  client.addEventListener("overdue", draw);
  showNotices(client);
  // It listens second, so the stage is on the page before the game is put on it.
  const stage = liveStage(client, { when: () => client.room?.phase === "PLAYING" });
  // Fetched now, it is usually there by the time that the player is ready.
  loadGame(about.game.id).catch(() => {});
  draw();

  return () => {
    hasLeft = true;
    board.stop();
    letSleep();
    client.close();
    delete app.dataset.status;
    delete app.dataset.phase;
  };
};
