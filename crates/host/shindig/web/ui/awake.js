/** A hidden page loses its lock, and Safari gives one only just after a tap or a key. */
const CHANCES = ["visibilitychange", "pointerup", "keydown"];

/**
 * Keeps the screen on, where the browser allows it: not over plain HTTP.
 * @returns {() => void} lets it sleep again
 */
export function keepAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  const stop = new AbortController();
  const isHeld = () => lock?.released === false;
  const request = async () => {
    if (document.hidden || isHeld()) return;
    const given = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (stop.signal.aborted || isHeld()) given?.release();
    else lock = given;
  };
  for (const chance of CHANCES) {
    document.addEventListener(chance, request, { capture: true, signal: stop.signal });
  }
  request();
  return () => {
    stop.abort();
    lock?.release();
  };
}
