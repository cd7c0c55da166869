import { percent } from "./format";

interface Bar {
  label: string;
  colour: string;
  /** The bar's length, from 0 to 1. */
  share: number;
  /** The figure beside the bar; without it, the share as a percentage. */
  text?: string;
  strong?: boolean;
}

/** Labelled horizontal bars, in the order given. */
export function Bars({ label, bars }: { label: string; bars: readonly Bar[] }) {
  return (
    <ul class="bars" aria-label={label}>
      {bars.map((bar) => (
        <li key={bar.label} data-strong={bar.strong || undefined}>
          <span class="truncate" title={bar.label}>
            {bar.label}
          </span>
          <span class="bar" style={{ "--colour": bar.colour, "--share": bar.share }} />
          <span class="figures">{bar.text ?? percent(bar.share)}</span>
        </li>
      ))}
    </ul>
  );
}
