/**
 * Keeps the screen on, where the browser allows it: not over plain HTTP.
 * @returns {() => void} lets it sleep again
 */
export function keepAwake() {
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  let lock;
  // A hidden page loses its lock.
  const request = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => {});
  };
  document.addEventListener("visibilitychange", request);
  request();
  return () => {
    document.removeEventListener("visibilitychange", request);
    lock?.then((held) => held?.release());
  };
}
