// Debian's WebKit, through WebDriver. It has no headless mode, so it gets a virtual display.

import { freePort, startProgram } from "../program.mjs";
import { TIMEOUT_MS, until } from "../wait.mjs";

const FILES = { ".config/gtk-3.0/settings.ini": "[Settings]\ngtk-enable-animations=false\n" };
/** With no graphics card, every frame is drawn by the processor. */
const THRIFT = ["WEBKIT_SKIA_ENABLE_CPU_RENDERING=1", "WEBKIT_DISPLAY_REFRESH_THROTTLE_FPS=15"];

/** Runs in a page once it has loaded: this driver has no way in before that, and no console. */
function keepFaults() {
  if (window.faults) return;
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
}

/** @returns {Promise<import("./page.mjs").Engine>} */
export async function webkit(t) {
  const faults = [];
  const collectors = [];
  // A session drives one window at a time, so each window has a browser and a display to itself.
  async function open({ width, height }) {
    const port = await freePort();
    const display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24"];
    const driver = ["env", ...THRIFT, "WebKitWebDriver", `--port=${port}`];
    await startProgram(t, [...display, ...driver], { files: FILES });
    const call = async (path, body) => {
      const request = body && { method: "POST", body: JSON.stringify(body) };
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(`http://127.0.0.1:${port}/${path}`, { ...request, signal });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
      return value;
    };
    await until(() => call("status").catch(() => false), "WebKitWebDriver starts");
    const { sessionId } = await call("session", { capabilities: {} });
    const send = (path, body) => call(`session/${sessionId}/${path}`, body);
    const evaluate = (code) => send("execute/sync", { script: `return ${code}`, args: [] });
    const collect = async () => faults.push(...(await evaluate("window.faults?.splice(0) ?? []")));
    collectors.push(collect);

    const bars = await evaluate("outerHeight - innerHeight");
    await send("window/rect", { width, height: height + bars });
    return {
      async goto(url) {
        await collect();
        await send("url", { url });
        await evaluate(`(${keepFaults})()`);
      },
      evaluate,
      perform: (source) => send("actions", { actions: [source] }),
      screenshot: () => send("screenshot"),
    };
  }
  return {
    open,
    async faults() {
      for (const collect of collectors) await collect();
      return faults;
    },
  };
}
