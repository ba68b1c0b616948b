// One visit to a room: its connection, and the page that is drawn from it.

/** @import { Command, Listing, PartyView, PartyYou } from "../types/generated/protocol.js" */
/** @import { Local, Party, Sheet, Visit } from "./types.js" */
import { Client } from "../client/client.js";
import { layoutOf } from "../client/frames.js";
import { keepAwake } from "../ui/awake.js";
import { ASSETS, reloadIfStale, statusBanner } from "../ui/connection.js";
import { h, render } from "../ui/dom.js";
import { toast } from "../ui/notify.js";
import { liveStage } from "../ui/stage.js";
import { guardTaps } from "../ui/taps.js";
import { findGame } from "./catalogue.js";
import { recallRead } from "./chat.js";
import { door, keepKnocking } from "./door.js";
import { loadInvite } from "./invite.js";
import { tellNews } from "./news.js";
import { showNotices } from "./notices.js";
import { phaseScreen } from "./phases.js";
import { drawSheet, sheetDialog } from "./sheet.js";
import { topBar, turnNote } from "./top-bar.js";

/** Enough for any game to be lively. */
const TRY_OUT_PLAYERS = 4;

/**
 * @param {HTMLElement} app
 * @param {Listing[]} games
 * @param {Visit} visit
 * @param {(visit: Visit | null) => void} go
 * @returns {() => void} what to call on leaving
 */
export function showRoom(app, games, visit, go) {
  const big = visit.role === "screen";
  /** @returns {Client<PartyView, PartyYou>} */
  const connect = () =>
    new Client({
      code: visit.code,
      join: { name: visit.name, role: visit.role },
      layoutOf: (id) => layoutOf(findGame(games, id)),
      assets: ASSETS,
    });
  const client = connect();
  /** @type {Local} */
  const local = {
    chatDraft: "",
    chatRead: -1,
    unsent: [],
    search: "",
    settings: {},
    pack: { text: "", extend: false },
  };
  /** @type {Sheet | null} */
  let sheet = null;
  /** @type {Party | undefined} */
  let party;
  let hasLeft = false;
  let stopKnocking = () => {};
  const dialog = sheetDialog(() => dialog.open || open(null));

  /** @param {Command} command */
  async function run(command) {
    const refusal = await client.command(command, { isTimeless: command.type === "chat" });
    // A press that came just too late needs no telling: the screen has moved on.
    if (refusal && refusal.code !== "WRONG_PHASE" && !client.reason) toast(refusal.message, "bad");
    return refusal;
  }

  /** @param {Sheet | null} next */
  function open(next) {
    sheet = next;
    redraw(true);
    if (!next && party?.room.phase === "PLAYING") resetFocus();
  }

  /** In a match no button keeps it, or the game's keys would press that button again. */
  function resetFocus() {
    if (party?.room.phase !== "PLAYING") app.querySelector("main")?.focus();
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /** @param {PartyView} room @param {PartyYou} you @returns {Party} */
  function gather(room, you) {
    const me = room.members.find(({ id }) => id === you.member);
    const players = room.members.filter(({ role }) => role === "player");
    const isHost = room.host === you.member;
    const game = findGame(games, room.game);
    return { client, room, you, me, players, isHost, big, games, game, local, run, open, redraw };
  }

  /** @param {boolean} [isOpening] else a closed dialog stays so, though its event is yet to come */
  function redraw(isOpening = false) {
    if (hasLeft) return;
    const [before, { room, you, status, reason }] = [party, client];
    party = room && you && !reason ? gather(room, you) : undefined;
    if (party && !before) arrive(party);
    if (party?.game !== before?.game) [local.settings, local.pack.report] = [{}, null];
    // Nobody should miss a vote or a start because a sheet is in the way.
    const hasMovedOn = party?.room.phase !== before?.room.phase;
    if (hasMovedOn && party?.room.phase !== "WAITING") sheet = null;
    const shown = party && (dialog.open || isOpening) ? sheet?.(party) : null;
    if (!shown) sheet = null;

    app.dataset.status = status;
    if (party) app.dataset.phase = party.room.phase;
    else delete app.dataset.phase;
    render(
      app,
      party
        ? h(".shell", null, topBar(party), turnNote(party), phaseScreen(party, stage))
        : door({ ...visit, tryOut: before ? undefined : visit.tryOut }, reason, go),
      statusBanner(status),
      dialog,
    );
    drawSheet(dialog, shown);
    if (hasMovedOn || party?.room.match?.paused !== before?.room.match?.paused) guardTaps();
    if (party) tellNews(before, party);
    if ((hasMovedOn || reason) && !sheet) resetFocus();
  }

  /** @param {Party} party */
  function arrive(party) {
    document.title = `${party.room.code} · Shindig`;
    local.chatRead = recallRead(party.room);
    loadInvite(party);
    if (visit.tryOut) startWithBots(party, findGame(games, visit.tryOut));
  }

  // A game's view changes often, and is no reason to draw the room again.
  /** @type {unknown[]} */
  let seen = [];
  client.addEventListener("change", () => {
    const now = [client.room, client.you, client.status];
    if (now.every((part, index) => part === seen[index]) || reloadIfStale(client)) return;
    seen = now;
    if (client.reason?.code === "ROOM_LOCKED")
      stopKnocking = keepKnocking(connect, () => go(visit));
    redraw();
  });
  showNotices(client);
  // It listens second, so the stage is on the page before a game is put on it.
  const stage = liveStage(client, { big, when: () => client.room?.phase === "PLAYING" });
  document.documentElement.classList.toggle("big", big);
  const letSleep = keepAwake();
  redraw();

  return () => {
    letSleep();
    stopKnocking();
    hasLeft = true;
    client.close();
    document.documentElement.classList.remove("big");
    delete app.dataset.status;
    delete app.dataset.phase;
  };
}

/** @param {Party} party @param {Listing} game */
function startWithBots({ run }, { id, minPlayers, maxPlayers }) {
  const players = Math.min(Math.max(TRY_OUT_PLAYERS, minPlayers), maxPlayers);
  run({ type: "pickGame", game: id });
  for (let seated = 1; seated < players; seated++) run({ type: "addBot" });
  run({ type: "start" });
}
