/** A progress bar. Value runs from 0 to 1; without one, the bar shows only that work goes on. */
export function Progress({ label, value }: { label: string; value?: number }) {
  return (
    <div
      class="progress"
      role="progressbar"
      aria-label={label}
      aria-valuenow={value === undefined ? undefined : Math.round(value * 100)}
    >
      <div style={value === undefined ? undefined : { width: `${value * 100}%` }} />
    </div>
  );
}
