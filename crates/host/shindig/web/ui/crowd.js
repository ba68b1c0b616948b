// Lists of people that are too long to show whole.

import { count } from "./words.js";

/** Up to this many people, a list shows them all. */
const SMALL_PARTY = 16;

/** @param {number} people how many there are */
export const isCrowd = (people) => people > SMALL_PARTY;

/**
 * The first few of a list, and the reader's own item if it comes later.
 * @template T
 * @param {T[]} items
 * @param {number} few
 * @param {(item: T) => boolean} isOwn
 */
export const firstAndOwn = (items, few, isOwn) =>
  items.filter((item, index) => index < few || isOwn(item));

/** "and 84 others". @param {number} amount */
export const andOthers = (amount) => `and ${count(amount, "other")}`;

/** @type {Intl.Collator | undefined} */
let collator;

/** Sorts "Bot 9" before "Bot 10". @param {{ name: string }} one @param {{ name: string }} other */
export function byName(one, other) {
  collator ??= new Intl.Collator(undefined, { numeric: true });
  return collator.compare(one.name, other.name);
}
