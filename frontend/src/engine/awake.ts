/**
 * Keeps the screen on until the returned function is called. Browsers drop the lock with a hidden tab and refuse it
 * on a low battery, and WebKit grants the first one only during a tap. So it is asked for again at each of those.
 */
export function keepAwake(): () => void {
  const watching = new AbortController();
  let lock: WakeLockSentinel | undefined;
  const held = () => lock?.released === false;
  const request = async () => {
    if (document.hidden || held()) return;
    const granted = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (watching.signal.aborted || held()) void granted?.release();
    else lock = granted;
  };
  void request();
  for (const event of ["visibilitychange", "click", "keydown"]) {
    document.addEventListener(event, request, { capture: true, signal: watching.signal });
  }
  return () => {
    watching.abort();
    void lock?.release();
  };
}
