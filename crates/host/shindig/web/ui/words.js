/** "1 point", "2 points". @param {number} amount @param {string} noun */
export function count(amount, noun, plural = `${noun}s`) {
  return `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;
}

/** "1st", "12th". @param {number} rank */
export function ordinal(rank) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return rank + (endings[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)] ?? "th");
}

/** "Ana, Bo and Cy". @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat("en-GB").format(items);

/** `timeBonus` or `TIME_BONUS` as "Time bonus". @param {string} key */
export function spelledOut(key) {
  const words = key
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** "1:05". @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
