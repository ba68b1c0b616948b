/**
 * Applies one of the server's patches: `[value]` replaces, `[]` removes a key, and an object
 * patches the keys that it names, which for an array are its positions, its `length` and a run to
 * `remove`. The old document is left as it was and shares its unchanged parts with the new one, so
 * `===` tells what changed.
 * @param {any} document
 * @param {any} patch
 * @returns {any}
 */
export function applyPatch(document, patch) {
  if (Array.isArray(patch)) return patch[0];
  if (Array.isArray(document)) return patchArray(document, patch);
  const fields = new Map(Object.entries(document));
  for (const [key, change] of Object.entries(patch)) {
    const value = applyPatch(fields.get(key), change);
    if (value === undefined) fields.delete(key);
    else fields.set(key, value);
  }
  return Object.fromEntries(fields);
}

/** @param {unknown[]} array @param {{ length?: [number], remove?: [number, number] }} patch */
function patchArray(array, { length, remove, ...changes }) {
  const items = array.slice(0, length?.[0]);
  if (remove) items.splice(...remove);
  for (const [key, change] of Object.entries(changes)) {
    items[Number(key)] = applyPatch(items[Number(key)], change);
  }
  return items;
}
