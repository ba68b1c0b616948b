// The members of the room.

/** @import { MemberView } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Party, Sheet } from "./types.js" */
import { andOthers, byName, isCrowd } from "../ui/crowd.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { memberSheet } from "./manage.js";
import { labels, portrait } from "./member.js";
import { teamOf, teamTint } from "./parts.js";
import { teamBoard } from "./teams.js";

/** How many of a crowd a phone shows until it is asked for the rest. */
export const FEW = 6;
/** How many names can be read on the big screen, with one more place that counts the rest. */
const ON_BIG_SCREEN = 104;
/** Past this many, the big screen sets them closer. */
const DENSE = 50;

/**
 * One member, which the host can press.
 * @param {Party} party
 * @param {MemberView} member
 * @param {Child} [note] in place of the usual labels
 */
export function person(party, member, note) {
  const { id, name, connected } = member;
  const isManaged = party.isHost && member !== party.me;
  return h(
    "li.pop",
    { key: id, "data-member": id, class: !connected && "away" },
    h(
      isManaged ? "button.person" : "div.person",
      { onclick: isManaged && (() => party.open(memberSheet(id))) },
      h("span.portrait.bob", { style: { "--i": id } }, portrait(party, member)),
      h("bdi", { style: teamTint(party.game, teamOf(party, member)) }, name),
      h("span.labels", null, note ?? labels(party, member)),
    ),
  );
}

/** A member, with a player's points once there are any. @param {Party} party @param {MemberView} member */
function withPoints(party, member) {
  const hasPoints = member.role === "player" && party.room.matchesPlayed > 0;
  const points = hasPoints && h("b.points", null, count(member.score, "pt"));
  return person(party, member, [labels(party, member), points]);
}

/** The players, and then the audience. @param {Party} party */
export function roster(party) {
  const { room, players, big } = party;
  const watchers = room.members.filter(({ role }) => role === "audience");
  const audience = watchers.length > 0 && h("h3.muted", null, `${watchers.length} in the audience`);
  if (isCrowd(players.length))
    return [teamBoard(party, players), big ? wall(party) : sample(party), audience];
  const list = (/** @type {MemberView[]} */ members) =>
    members.map((member) => withPoints(party, member));
  return [
    teamBoard(party, players, (member) => withPoints(party, member)) ??
      h("ul.players.people.plain", { class: players.length > 8 && "many" }, list(players)),
    audience,
    audience && !big && h("ul.audience.people.plain", null, list(watchers)),
  ];
}

/** The newest names, since whoever has just joined looks up for their own. @param {Party} party */
function wall(party) {
  const { players } = party;
  const people = players.filter(({ bot }) => !bot).slice(-ON_BIG_SCREEN);
  const shown = [...people, ...players.filter(({ bot }) => bot)].slice(0, ON_BIG_SCREEN);
  const hidden = players.length - shown.length;
  return h(
    "ul.players.people.many.wall.plain",
    { class: players.length > DENSE && "dense" },
    shown.map((member) => person(party, member, "")),
    hidden > 0 && h("li.others.muted", null, andOthers(hidden)),
  );
}

/** Oneself, the host, whoever has dropped and the newest, with a way to the rest. @param {Party} party */
function sample(party) {
  const { room, players, me, local, open } = party;
  const newest = players.filter(({ bot }) => !bot).reverse();
  const notable = new Set([
    ...players.filter((member) => member === me),
    ...players.filter(({ id }) => id === room.host),
    ...newest.filter(({ connected, available }) => available && !connected),
    ...newest,
    ...players,
  ]);
  const onclick = () => {
    local.search = "";
    open(everyoneSheet);
  };
  const few = [...notable].slice(0, FEW).map((member) => withPoints(party, member));
  return [
    h("ul.players.people.many.crowd.plain", null, few),
    h("button.quiet", { "aria-haspopup": "dialog", onclick }, `See all ${room.members.length}`),
  ];
}

/** In lower case, and without accents. @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Every member by name, with the bots last, and a field to find one by. @type {Sheet} */
const everyoneSheet = (party) => {
  const { room, local, redraw } = party;
  const wanted = folded(local.search.trim());
  const fits = (/** @type {MemberView} */ member) =>
    folded(member.name).includes(wanted) ||
    folded(labels(party, member)).split(" · ").includes(wanted);
  const found = room.members
    .filter(fits)
    .sort((one, other) => Number(one.bot) - Number(other.bot) || byName(one, other));
  const oninput = (/** @type {any} */ { target }) => {
    local.search = target.value;
    redraw();
  };
  const field = { type: "search", placeholder: "A name, or “away”", autocomplete: "off" };
  const tally = wanted ? `${found.length} found` : party.isHost && "Pick someone to manage.";
  return {
    title: `All ${room.members.length}`,
    body: [
      h("input", { ...field, "aria-label": "Find someone", value: local.search, oninput }),
      h("p.muted.small", { role: "status" }, tally),
      h(
        "ul.everyone.people.many.crowd.plain",
        { tabindex: 0, "aria-label": "Members" },
        found.map((member) => withPoints(party, member)),
      ),
    ],
  };
};
