// What the oldest browsers lack, by MDN's compatibility data. A feature is a path in that data.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const OLDEST = { chrome: 105, safari: 16, firefox: 121 };
const PHONES = { chrome_android: OLDEST.chrome, safari_ios: OLDEST.safari };

/** The data has no one name for this. */
export const NEWER_SYNTAX = "syntax that is newer than ES2022";

const child = (node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined);
const find = (feature) => feature.split(".").reduce(child, data);
const release = (text) => Number.parseFloat(String(text).replace("≤", ""));

export const isKnown = (feature) => Boolean(find(feature)?.__compat);

/**
 * The oldest browsers that lack a feature, or have only a part of it.
 * @param {(prefix: string) => boolean} hasPrefixed whether the code also uses it with that prefix
 */
export function lacking(feature, hasPrefixed = () => false) {
  if (feature === NEWER_SYNTAX) return Object.entries(OLDEST).map((pair) => pair.join(" "));
  const support = find(feature)?.__compat?.support ?? {};
  const holds = (version, statement) =>
    release(statement.version_added) <= version &&
    !(release(statement.version_removed) <= version) &&
    !(statement.flags || statement.partial_implementation || statement.alternative_name) &&
    (!statement.prefix || hasPrefixed(statement.prefix));
  return Object.entries({ ...OLDEST, ...PHONES })
    .filter(([browser]) => support[browser])
    .filter(([browser, version]) => ![support[browser]].flat().some((one) => holds(version, one)))
    .map(([browser, version]) => `${browser} ${version}`);
}

/**
 * For a name whose owner is not known. Gives what finds a feature of that name at most `depth`
 * levels below the roots: one that all the browsers have, if there is any.
 */
export function byName(roots, depth) {
  const features = new Map();
  const add = (parent, levels) => {
    for (const name of Object.keys(find(parent)).filter((key) => key !== "__compat")) {
      features.set(name, [...(features.get(name) ?? []), `${parent}.${name}`]);
      if (levels > 1) add(`${parent}.${name}`, levels - 1);
    }
  };
  for (const root of roots) add(root, depth);
  return (name) => {
    const named = features.get(name) ?? [];
    return named.find((feature) => lacking(feature).length === 0) ?? named[0];
  };
}
