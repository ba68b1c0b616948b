// Runs a program, such as a browser or nginx, for as long as a test.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

// A test that is stopped from outside runs its "exit" listeners too.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/**
 * Starts a program in a home folder of its own, which holds `files`. A missing program is an error.
 * @returns {Promise<string[]>} all that it and its children print, as it arrives
 */
export async function startProgram(t, [command, ...args], { files = {} } = {}) {
  const home = mkdtempSync(join(tmpdir(), "shindig-home-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  // A group of its own, so that its children end with it.
  const child = spawn(command, args, {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8" },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  await once(child, "spawn");
  const output = [];
  for (const stream of [child.stdout, child.stderr]) {
    createInterface(stream).on("line", (line) => output.push(line));
  }
  const stop = () => process.kill(-child.pid, "SIGTERM");
  process.on("exit", stop);
  t.after(async () => {
    process.off("exit", stop);
    if (child.exitCode !== null) console.error(`${command} stopped early:\n${output.join("\n")}`);
    else if (stop()) await once(child, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  return output;
}

/** A loopback port for a program that cannot choose its own. */
export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
