// A real nginx in front of a test's server.

import { once } from "node:events";
import { connect } from "node:net";
import { freePort, startProgram } from "./program.mjs";
import { until } from "./wait.mjs";

const TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

/**
 * Runs nginx until the test ends, and returns its port. `site(address)` is what goes in its `http`
 * block, and may name any of `files`.
 */
export async function startNginx(t, site, files = {}) {
  const port = await freePort();
  const folders = TEMPORARY.map((kind) => `${kind}_temp_path ${kind};`).join(" ");
  const config = `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; log_not_found off; ${folders}\n${site(`127.0.0.1:${port}`)} }`;
  const command = ["sh", "-c", 'exec nginx -p "$HOME" -c nginx.conf -e stderr'];
  await startProgram(t, command, { files: { ...files, "nginx.conf": config } });
  const isListening = () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => false,
    );
  };
  await until(isListening, "nginx listens");
  return port;
}
