// The manual's nginx, with TLS and HTTP/2, in front of a test server.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "../../crates/host/shindig/tests/browser/party-steps.mjs";

const CERTIFY = "req -x509 -newkey rsa:2048 -nodes -subj /CN=party.test -keyout key -out cert";
const SCRATCH = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

/** Gives its address. Its certificate is self-signed. */
export async function startProxy(t, server) {
  const cwd = mkdtempSync(join(tmpdir(), "shindig-"));
  const port = await freePort();
  execFileSync("openssl", CERTIFY.split(" "), { cwd, stdio: "ignore" });
  const tls = `listen 127.0.0.1:${port} ssl http2; ssl_certificate cert; ssl_certificate_key key`;
  const site = readFileSync(
    new URL("../../crates/host/shindig/nginx.conf", import.meta.url),
    "utf8",
  )
    .replace("listen 80", tls)
    .replaceAll(/10\.0\.0\.\d:8080/g, `127.0.0.1:${server.port}`);
  const scratch = SCRATCH.map((kind) => `${kind}_temp_path ${kind};`).join("");
  const main = "daemon off; master_process off; pid pid; events {}";
  writeFileSync(join(cwd, "nginx.conf"), `${main} http { access_log off; ${scratch}\n${site} }`);
  const nginx = spawn("nginx", ["-p", cwd, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  t.after(async () => {
    if (nginx.kill()) await once(nginx, "exit");
    rmSync(cwd, { recursive: true });
  });
  await until(() => existsSync(join(cwd, "pid")));
  return `https://party.test:${port}/`;
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  listener.close();
  return port;
}
