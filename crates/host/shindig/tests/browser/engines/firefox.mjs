// Debian's Firefox, through the WebDriver BiDi that is built into it.

import { once } from "node:events";
import { WebSocket } from "ws";
import { startProgram } from "../program.mjs";
import { until } from "../wait.mjs";

/** Remote control turns off updates and telemetry. With no DNS, nothing else gets out either. */
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.ipc.processPrelaunch.enabled": false,
  "layout.frame_rate": 30,
  "ui.prefersReducedMotion": 1,
};

function reportViolations() {
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    reportError(new Error(`Content security policy: ${violatedDirective} ${blockedURI}`)),
  );
}

/** @returns {Promise<import("./page.mjs").Engine>} */
export async function firefox(t) {
  const lines = Object.entries(PREFERENCES).map(([key, value]) => `user_pref("${key}", ${value});`);
  const output = await startProgram(
    t,
    ["firefox-esr", "--headless", "--profile", "profile", "--remote-debugging-port=0"],
    { files: { "profile/user.js": lines.join("\n") } },
  );
  const address = await until(() => output.join("\n").match(/ws:\S+/)?.[0], "Firefox starts");
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");

  const faults = [];
  const waiting = [];
  socket.on("message", (data) => {
    const { id, error, message, result, params } = JSON.parse(data);
    if (error) waiting[id].reject(new Error(`${error}: ${message}`));
    else if (result) waiting[id].resolve(result);
    else if (params.type === "javascript" && params.level === "error") faults.push(params.text);
  });
  const send = (method, params) =>
    new Promise((resolve, reject) => {
      const id = waiting.push({ resolve, reject }) - 1;
      socket.send(JSON.stringify({ id, method, params }));
    });
  await send("session.new", { capabilities: {} });
  await send("session.subscribe", { events: ["log.entryAdded"] });
  await send("script.addPreloadScript", { functionDeclaration: String(reportViolations) });

  async function open(viewport) {
    const { context } = await send("browsingContext.create", { type: "window" });
    await send("browsingContext.setViewport", { context, viewport });
    return {
      goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
      async evaluate(expression) {
        const script = { expression, target: { context }, awaitPromise: true };
        const { result, exceptionDetails } = await send("script.evaluate", script);
        if (exceptionDetails) throw new Error(exceptionDetails.text);
        return result.value;
      },
      perform: (source) => send("input.performActions", { context, actions: [source] }),
      screenshot: async () => (await send("browsingContext.captureScreenshot", { context })).data,
    };
  }
  return { open, faults: async () => faults };
}
