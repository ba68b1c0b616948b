// The features that a style sheet uses.

import { parse, walk } from "css-tree";
import { byName, isKnown } from "./support.mjs";

const findType = byName(["css.types"], 2);

/** The data groups these units. */
const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^cq/, "container_query_length_units"],
];

/** @returns {{ feature: string, line: number, hasPrefixed?: (prefix: string) => boolean }[]} */
export function styleUses(text) {
  const uses = [];
  const onParseError = ({ line }) => uses.push({ feature: "css.selectors.nesting", line });
  // All that the parser cannot read, of what Biome accepts, is a nested rule with no `&`.
  const sheet = parse(text, { positions: true, parseCustomProperty: true, onParseError });
  walk(sheet, function (node) {
    if (this.atrule?.name === "supports") return;
    const declaration = node.type === "Declaration" ? node : this.declaration;
    const siblings = this.block?.children.toArray() ?? [];
    const hasPrefixed = (prefix) =>
      siblings.some(({ property }) => property === prefix + declaration?.property);
    if (this.declaration && hasFallback(declaration, siblings, text)) return;
    for (const feature of featuresOf(node, this)) {
      uses.push({ feature, line: node.loc.start.line, hasPrefixed });
    }
  });
  return uses;
}

/** A browser keeps an earlier value in place of one that it cannot read, unless that has `var()`. */
function hasFallback(declaration, siblings, text) {
  const { property, loc } = declaration;
  const isReadLate = /^--|var\(/.test(text.slice(loc.start.offset, loc.end.offset));
  return !isReadLate && siblings.find((one) => one.property === property) !== declaration;
}

function featuresOf(node, { atrule, atrulePrelude, rule, declaration, function: within }) {
  const name = typeof node.name === "string" ? node.name.toLowerCase() : "";
  // Whoever writes a vendor's prefix means it for that vendor alone.
  if ((node.property ?? name).startsWith("-")) return [];
  const query = `css.at-rules.${atrule?.name}`;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "Rule":
    case "NestingSelector":
      return rule ? ["css.selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Feature":
      return [`${query}.${name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return [`${query}.range_syntax`];
    case "FeatureFunction":
      return [`${query}.style_queries_for_custom_properties`];
    case "Declaration":
      return [`${rule ? "css.properties" : query}.${node.property}`];
    case "Dimension": {
      const group = UNITS.find(([pattern]) => pattern.test(node.unit))?.[1];
      return [`css.types.length.${group ?? node.unit}`];
    }
    case "Function": {
      const type = findType(`${name}-function`) ?? findType(name);
      return [`css.properties.${declaration?.property}.${name}`, type].filter(Boolean);
    }
    case "Identifier":
      if (atrulePrelude) return name === "or" ? [`${query}.or_syntax`] : [];
      return keywordFeatures(name, declaration?.property, within?.name);
    default:
      return [];
  }
}

function keywordFeatures(keyword, property, functionName = "") {
  if (keyword === "from" && isKnown(`css.types.color.${functionName}`)) {
    return ["css.types.color.rgb.relative_syntax"];
  }
  if (keyword === "in" && functionName.endsWith("gradient")) {
    return [`css.types.gradient.${functionName}.interpolation_color_space`];
  }
  return [`css.properties.${property}.${keyword}`, `css.types.global_keywords.${keyword}`];
}
