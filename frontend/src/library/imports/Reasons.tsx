import { count } from "../../ui";

/** Why each of some files or rows was skipped. */
export function Reasons({ what, reasons }: { what: string; reasons: string[] }) {
  if (reasons.length === 0) return null;
  return (
    <details class="reasons small" open={reasons.length < 4}>
      <summary>{count(reasons.length, `${what} was`, `${what}s were`)} skipped</summary>
      <ul class="lines">
        {reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
    </details>
  );
}
