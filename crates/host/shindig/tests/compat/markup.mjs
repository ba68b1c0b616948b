// The features that a page's HTML uses.

import { parse } from "parse5";

/** The data has three ways to name an attribute's value. */
const valueFeatures = (tag, name, value) => [
  `html.elements.${tag}.${name}.${value}`,
  `html.elements.${tag}.${name}_${value}`,
  `html.global_attributes.${name}.${value}`,
];

/** @param {Record<string, unknown>} attributes */
export function elementFeatures(tag, attributes) {
  const features = Object.entries(attributes).flatMap(([name, value]) => [
    `html.elements.${tag}.${name}`,
    `html.global_attributes.${name}`,
    ...(typeof value === "string" ? valueFeatures(tag, name, value) : []),
  ]);
  const isViewport = tag === "meta" && attributes.name === "viewport";
  const keys = isViewport ? attributes.content.match(/[\w-]+(?==)/g) : [];
  const viewport = keys.map((key) => `html.elements.meta.name.viewport.${key}`);
  return [`html.elements.${tag}`, ...features, ...viewport];
}

/** @returns {{ feature: string, line: number }[]} */
export function markupUses(text) {
  const usesOf = ({ tagName, attrs, childNodes = [], sourceCodeLocation: place }) => {
    const attributes = Object.fromEntries(attrs?.map(({ name, value }) => [name, value]) ?? []);
    const features = tagName && place ? elementFeatures(tagName, attributes) : [];
    const own = features.map((feature) => ({ feature, line: place.startLine }));
    return [...own, ...childNodes.flatMap(usesOf)];
  };
  return usesOf(parse(text, { sourceCodeLocationInfo: true, scriptingEnabled: false }));
}
