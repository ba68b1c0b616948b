// The members of the room.

/** @import { MemberView } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Party } from "./types.js" */
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { memberSheet } from "./manage.js";
import { labels, portrait } from "./member.js";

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
      h("bdi", null, name),
      h("span.labels", null, note ?? labels(party, member)),
    ),
  );
}

/** The players, with their points once there are any, and then the audience. @param {Party} party */
export function roster(party) {
  const { room, players, big } = party;
  const watchers = room.members.filter(({ role }) => role === "audience");
  const note = (/** @type {MemberView} */ member) => [
    labels(party, member),
    room.matchesPlayed > 0 && h("b.points", null, count(member.score, "pt")),
  ];
  const list = (/** @type {MemberView[]} */ members) =>
    members.map((member) => person(party, member, members === players ? note(member) : null));
  return [
    h("ul.players.people.plain", { class: players.length > 8 && "many" }, list(players)),
    watchers.length > 0 && [
      h("h3.muted", null, `${watchers.length} in the audience`),
      !big && h("ul.audience.people.plain", null, list(watchers)),
    ],
  ];
}
