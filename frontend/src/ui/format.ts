/** Formats a share between 0 and 1, such as "87%". */
export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Formats a position in a video, such as "1:05" or "1:02:05". */
export function clock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const two = (value: number) => String(value).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(whole % 60)}`;
}

/** Formats a length of time, such as "2.5 s", "12 min" or "1 h 5 min". */
export function duration(seconds: number): string {
  if (seconds < 90) return `${Number(seconds.toFixed(seconds < 10 ? 1 : 0))} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  return minutes % 60 ? `${Math.floor(minutes / 60)} h ${minutes % 60} min` : `${minutes / 60} h`;
}

/** Formats a number of things, such as "1 take" or "2 people". */
export function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString("en-GB")} ${n === 1 ? one : many}`;
}

/** Makes a sentence of an error from Go, which has no capital or full stop. A leading file name keeps its case. */
export function sentence(text: string): string {
  return text.replace(/^[a-z](?=[a-z']* [^:.]*(?:[;,]|$))/, (first) => first.toUpperCase()).replace(/[^.!?…]$/, "$&.");
}

/** Returns what an error says, as a sentence. */
export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}
