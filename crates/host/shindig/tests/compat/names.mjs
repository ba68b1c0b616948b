// The built-ins and web APIs that modules use. TypeScript says what each member belongs to.

import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { elementFeatures } from "./markup.mjs";
import { byName, isKnown } from "./support.mjs";

const findMember = byName(["api", "javascript.builtins"], 2);
const isBuiltIn = (symbol) => symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+$/.test(path));

/** @returns {Map<string, { feature: string, line: number }[]>} the uses in each of `files` */
export function nameUses(config, files) {
  const api = new API();
  try {
    const { options } = api.parseConfigFile(config);
    const lib = ["lib.esnext.d.ts", "lib.dom.d.ts"];
    const created = api.createSnapshot({
      createPrograms: [{ rootFiles: files, compilerOptions: { ...options, lib } }],
    });
    const [{ program, checker }] = created.getProjects();
    return new Map(files.map((file) => [file, usesIn(program.getSourceFile(file), checker)]));
  } finally {
    api.close();
  }
}

function usesIn(source, checker) {
  const uses = [];
  const visit = (node) => {
    for (const feature of featuresOf(node, checker).filter(Boolean)) {
      uses.push({ feature, line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1 });
    }
    if (node.kind !== SyntaxKind.TypeReference) node.forEachChild(visit);
  };
  visit(source);
  return uses;
}

function featuresOf(node, checker) {
  switch (node.kind) {
    case SyntaxKind.Identifier:
    case SyntaxKind.PropertyAccessExpression:
      return [referredTo(node, checker), handlerEvent(node)];
    case SyntaxKind.BindingElement:
      if (node.parent.kind !== SyntaxKind.ObjectBindingPattern) return [];
      return [member(node.parent, (node.propertyName ?? node.name).text, checker)];
    case SyntaxKind.CallExpression:
    case SyntaxKind.NewExpression:
      return callFeatures(node, checker);
    default:
      return [];
  }
}

/** The feature that a global or a member is. */
function referredTo(node, checker) {
  if (node.kind === SyntaxKind.PropertyAccessExpression) {
    return member(node.expression, node.name.text, checker);
  }
  if (node.kind !== SyntaxKind.Identifier || node.parent.name === node) return undefined;
  const feature = global(node.text);
  if (!feature) return undefined;
  const symbol = checker.getSymbolAtLocation(node);
  return !symbol || isBuiltIn(symbol) ? feature : undefined;
}

const global = (name) =>
  [`api.${name}`, `javascript.builtins.${name}`, `api.Window.${name}`].find(isKnown);

function member(object, name, checker) {
  const named = findMember(name) ?? findMember(`${name}_static`);
  if (!named) return undefined;
  const type = checker.getNonNullableType(checker.getTypeAtLocation(object));
  if (type.intrinsicName === "any" || type.isErrorType()) {
    // Data has all sorts of fields, so only a method says enough by its name.
    const { kind, expression } = object.parent.parent;
    return kind === SyntaxKind.CallExpression && expression === object.parent ? named : undefined;
  }
  const types = (type.isUnionType() ? type.getTypes() : [type]).map((one) =>
    checker.getApparentType(one),
  );
  const properties = types.map((one) => checker.getPropertyOfType(one, name));
  if (properties.some(Boolean) && !properties.some(isBuiltIn)) return undefined;
  const written = object.name?.text ?? object.text;
  const owners = [written, ...types.flatMap((one) => lineage(one, checker))];
  const features = owners.flatMap((owner) => [
    (owner === "Window" || owner === "globalThis") && global(name),
    owner === written && `api.${owner}.${name}_static`,
    `api.${owner}.${name}`,
    `javascript.builtins.${owner}.${name}`,
    `javascript.builtins.Intl.${owner}.${name}`,
  ]);
  return features.filter(Boolean).find(isKnown);
}

/** The names that the data has for a type and for all that it extends. */
function lineage(type, checker) {
  if (type.isIntersectionType()) return type.getTypes().flatMap((one) => lineage(one, checker));
  if (checker.isTupleType(type)) return ["Array"];
  const symbol = type.getSymbol();
  if (!symbol) return [];
  const name = symbol.name
    .replace(/^Readonly|Constructor$/, "")
    .replace(/.+\d.*Array/, "TypedArray");
  const declared = checker.getDeclaredTypeOfSymbol(symbol);
  const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  return [name, ...bases.flatMap((base) => lineage(base, checker))];
}

/** The event of a name such as `onscrollend`. */
function handlerEvent({ text }) {
  return text?.startsWith("on") ? findMember(`${text.slice(2)}_event`) : undefined;
}

function callFeatures({ kind, expression, arguments: given = [] }, checker) {
  const name = expression.name?.text ?? expression.text;
  const literal = given[0]?.kind === SyntaxKind.StringLiteral ? given[0].text : undefined;
  if (literal && ["h", "el", "createElement"].includes(name)) {
    return sketchFeatures(literal.split(".")[0] || "div", given[1], checker);
  }
  if (literal && name === "addEventListener") return [findMember(`${literal}_event`)];
  const called = referredTo(expression, checker);
  if (!called) return [];
  const feature = kind === SyntaxKind.NewExpression ? `${called}.${name}` : called;
  const options = given.flatMap((argument) => fieldsOf(argument, checker));
  return [feature, ...options.map((option) => `${feature}.options_${option.name}_parameter`)];
}

/** What `h(tag, props)` draws. */
function sketchFeatures(tag, props, checker) {
  const fields = props ? fieldsOf(props, checker) : [];
  const literalOf = ({ valueDeclaration }) => valueDeclaration?.resolve()?.initializer?.text;
  const attributes = Object.fromEntries(fields.map((field) => [field.name, literalOf(field)]));
  const style = fields.find(({ name }) => name === "style");
  const styles = style ? checker.getPropertiesOfType(checker.getTypeOfSymbol(style)) : [];
  return [
    ...elementFeatures(tag, attributes),
    ...styles.map(({ name }) => `css.properties.${name}`),
  ];
}

function fieldsOf(node, checker) {
  const type = checker.getTypeAtLocation(node);
  return type.getSymbol()?.name === "__object" ? checker.getPropertiesOfType(type) : [];
}
