import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { test } from "node:test";
import { parse } from "acorn";
import { ALLOWED } from "./allowed.mjs";
import { findTooNew, ROOT } from "./check.mjs";
import { NEWER_SYNTAX, OLDEST } from "./support.mjs";

const WEB = join(ROOT, "crates/host/shindig/web");

const covers = (entry, { feature, file }) =>
  `${feature}.`.startsWith(`${entry.feature}.`) && file.endsWith(entry.file ?? "");

test("the pages use nothing that the oldest browsers lack", () => {
  const found = findTooNew([
    WEB,
    join(ROOT, "crates/games"),
    join(ROOT, "examples/new-game/screens"),
    join(ROOT, "examples/doodle/screens"),
    join(ROOT, "examples/arena/screens"),
  ]);
  const faults = found
    .filter((use) => !ALLOWED.some((entry) => covers(entry, use)))
    .map((use) => `${relative(ROOT, use.file)}:${use.line} ${use.feature}: ${use.browsers}`);
  assert.deepEqual([...new Set(faults)], []);
  const unused = ALLOWED.filter((entry) => !found.some((use) => covers(entry, use)));
  assert.deepEqual(unused, [], "allowed.mjs lists what no page uses");
});

test("the notice for older browsers is ES5, and names the same versions", () => {
  const text = readFileSync(join(WEB, "ui/too-old.js"), "utf8");
  parse(text, { ecmaVersion: 5 });
  for (const pair of Object.entries(OLDEST)) assert.match(text, new RegExp(pair.join(" "), "i"));
});

/** For each kind of file: some code, and the end of the name of the feature that it lacks. */
const PLANTED = {
  css: [
    ["a { field-sizing: content }", "properties.field-sizing"],
    ["a { user-select: none }", "properties.user-select"],
    ["a { grid-template-rows: subgrid }", "grid-template-rows.subgrid"],
    ["a { align-items: safe center }", "align-items.safe"],
    ["a { --c: color-mix(in srgb, red, blue) }", "color-mix"],
    ["a { color: rgb(from red r g b) }", "relative_syntax"],
    ["a { animation: a 1s linear(0, 1) }", "linear-function"],
    ["a { height: 1lh }", "length.lh"],
    ["a { height: 1vh; height: calc(1dvh + var(--a)) }", "units_dynamic"],
    ["a:user-invalid { top: 0 }", "user-invalid"],
    ["a:nth-child(2 of b) { top: 0 }", "of_syntax"],
    ["@starting-style { a { top: 0 } }", "starting-style"],
    ["@media (width < 1px) { a { top: 0 } }", "range_syntax"],
    ["@media (scripting: none) { a { top: 0 } }", "scripting"],
    ["@container style(--a: 1) { a { top: 0 } }", "style_queries_for_custom_properties"],
    ["a { & b { top: 0 } }", "nesting"],
    ["a { top: 0; b { top: 0 } }", "nesting"],
    ["a { b:hover { top: 0 } }", "nesting"],
    ["a { @media print { top: 0 } }", "nesting"],
  ],
  js: [
    ["await 1;", "top_level"],
    ["class A { static {} }", "initialization_blocks"],
    ["/(?<=a)b/;", "lookbehind_assertion"],
    ["/a/v;", NEWER_SYNTAX],
    ["import.meta.resolve('a');", "import_meta.resolve"],
    ["Object.groupBy([], String);", "Object.groupBy"],
    ["[1].toSorted();", "Array.toSorted"],
    ["new Uint8Array(1).with(0, 1);", "TypedArray.with"],
    ["new Map().keys().map(String);", "Iterator.map"],
    ["new Intl.Segmenter();", "Intl.Segmenter"],
    ["new OffscreenCanvas(1, 1);", "api.OffscreenCanvas"],
    ["requestIdleCallback(() => {});", "requestIdleCallback"],
    ["window.requestIdleCallback(() => {});", "requestIdleCallback"],
    ["AbortSignal.any([]);", "any_static"],
    ["new URLSearchParams().size;", "URLSearchParams.size"],
    ["document.createElement('canvas').getContext('2d')?.reset();", "2D.reset"],
    ["const { userActivation } = navigator;", "userActivation"],
    ["JSON.parse('').showPopover();", "showPopover"],
    ["document.body.focus({ focusVisible: true });", "focusVisible_parameter"],
    ["addEventListener('scrollend', () => {});", "scrollend_event"],
    ["h('p', { onscrollend() {} });", "scrollend_event"],
    ["const props = { closedby: 'any' }; h('dialog.sheet', props);", "dialog.closedby"],
    ["h('p', { style: { 'field-sizing': 'content' } });", "field-sizing"],
  ],
  html: [
    ["<search></search>", "elements.search"],
    ["<p popover></p>", "popover"],
    ["<details name=a></details>", "details.name"],
    ["<link rel=modulepreload>", "modulepreload"],
  ],
};

const SOUND = {
  css: `a { -webkit-user-select: none; user-select: none; height: 1vh; height: 1dvh }
        @supports (height: 1lh) { a { height: 1lh } }
        @container (width < 1px) { a:has(b) { width: 1cqw } }`,
  js: `const own = { toSorted() {}, size: 1 };
       export const run = async () => [own.toSorted(), new Set().size, await new Response().json()];`,
  html: "<dialog inert></dialog>",
};

test("a fault of each kind is found, and sound code passes", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "shindig-compat-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const planted = Object.entries(PLANTED).flatMap(([kind, faults]) =>
    faults.map(([code, feature], index) => ({ name: `${index}.${kind}`, code, feature })),
  );
  for (const { name, code } of planted) writeFileSync(join(folder, name), code);
  for (const kind in SOUND) writeFileSync(join(folder, `sound.${kind}`), SOUND[kind]);

  const found = findTooNew([folder]).filter((use) => !ALLOWED.some((entry) => covers(entry, use)));
  const featuresIn = (name) =>
    found.filter(({ file }) => basename(file) === name).map(({ feature }) => feature);
  const isFound = ({ name, feature }) => featuresIn(name).some((one) => one.endsWith(feature));
  assert.deepEqual(
    planted.filter((fault) => !isFound(fault)),
    [],
  );
  for (const kind in SOUND) assert.deepEqual(featuresIn(`sound.${kind}`), []);
});
