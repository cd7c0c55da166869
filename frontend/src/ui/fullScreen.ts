import { useLayoutEffect } from "preact/hooks";

/**
 * Fills the screen for as long as a component shows, and calls onLeft if the user ends that. onFilled follows the
 * attempt, since a browser may allow none, as on an iPhone or after a reload.
 */
export function useFullScreen(onLeft: () => void, onFilled = () => {}): void {
  useLayoutEffect(() => {
    const filled = document.fullscreenEnabled ? document.documentElement.requestFullscreen() : Promise.resolve();
    void filled.then(onFilled, onFilled);
    const onChange = () => document.fullscreenElement || onLeft();
    document.addEventListener("fullscreenchange", onChange);
    return () => {
      document.removeEventListener("fullscreenchange", onChange);
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
}
