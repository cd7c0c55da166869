const paletteSize = 12;

/** The answer where nothing taught fits. */
export const noneOfThese = "None of these";

/** Returns the CSS colour of the activity at that index, or grey for no activity. */
export function activityColour(index: number | undefined): string {
  return `var(--activity-${index === undefined || index < 0 ? "none" : index % paletteSize})`;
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
