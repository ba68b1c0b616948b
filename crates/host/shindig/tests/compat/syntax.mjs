// The syntax that a module uses. The oldest browsers have all of ES2022 but for three features.

import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { NEWER_SYNTAX } from "./support.mjs";

/** @returns {{ feature: string, line: number }[]} */
export function syntaxUses(text) {
  const uses = [];
  const use = (feature, node) => uses.push({ feature, line: node.loc.start.line });
  const awaits = (node, _, ancestors) => {
    const isInFunction = ancestors.some(({ type }) => type.includes("Function"));
    if (!isInFunction && node.await !== false) use("javascript.operators.await.top_level", node);
  };
  const visitors = {
    AwaitExpression: awaits,
    ForOfStatement: awaits,
    StaticBlock: (node) => use("javascript.classes.static.initialization_blocks", node),
    Literal(node) {
      if (!/\(\?<[=!]/.test(node.regex?.pattern ?? node.value)) return;
      use("javascript.regular_expressions.lookbehind_assertion", node);
    },
    MemberExpression(node) {
      if (node.object.type !== "MetaProperty") return;
      use(`javascript.operators.import_meta.${node.property.name}`, node);
    },
  };
  try {
    ancestor(parse(text, { ecmaVersion: 2022, sourceType: "module", locations: true }), visitors);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    uses.push({ feature: NEWER_SYNTAX, line: error.loc.line });
  }
  return uses;
}
