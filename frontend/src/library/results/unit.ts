/** Returns the unit that suits figures of up to so many minutes. */
export function unitFor(longest: number): { label: string; minutes: number } {
  if (longest > 120) return { label: "Hours", minutes: 60 };
  return longest > 2 ? { label: "Minutes", minutes: 1 } : { label: "Seconds", minutes: 1 / 60 };
}
