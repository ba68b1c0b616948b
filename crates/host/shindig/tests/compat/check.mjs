// Finds what pages use that the oldest browsers lack.

import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { markupUses } from "./markup.mjs";
import { nameUses } from "./names.mjs";
import { styleUses } from "./styles.mjs";
import { lacking } from "./support.mjs";
import { syntaxUses } from "./syntax.mjs";

export const ROOT = fileURLToPath(new URL("../../../../../", import.meta.url));

const READERS = { ".css": styleUses, ".html": markupUses, ".js": syntaxUses };

/** @returns {{ file: string, line: number, feature: string, browsers: string[] }[]} */
export function findTooNew(folders) {
  const files = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => extname(file) in READERS);
  const scripts = files.filter((file) => file.endsWith(".js"));
  const names = nameUses(join(ROOT, "tsconfig.json"), scripts);
  return files.flatMap((file) =>
    [...READERS[extname(file)](readFileSync(file, "utf8")), ...(names.get(file) ?? [])]
      .map(({ feature, line, hasPrefixed }) => {
        return { file, line, feature, browsers: lacking(feature, hasPrefixed) };
      })
      .filter(({ browsers }) => browsers.length > 0),
  );
}
