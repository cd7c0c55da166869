const paletteSize = 24;
/** In degrees. Steps of this size around a circle never return to the same place, and stay well spread. */
const goldenAngle = 137.508;

/** The answer where nothing taught fits. */
export const noneOfThese = "None of these";

/** Returns the CSS colour of the activity at that index, or grey for no activity. */
export function activityColour(index: number | undefined): string {
  if (index === undefined || index < 0) return "var(--activity-none)";
  if (index < paletteSize) return `var(--activity-${index})`;
  return `oklch(${52 + 13 * (index % 3)}% 0.13 ${((index * goldenAngle) % 360).toFixed(1)})`;
}

/** An activity's name after a dot of its colour. */
export function ActivityName({ name, colour }: { name: string; colour: string }) {
  return (
    <span class="activity-name" title={name}>
      <span class="dot" style={{ background: colour }} />
      <span class="truncate">{name}</span>
    </span>
  );
}
