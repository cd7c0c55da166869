import { count } from "../../ui";

/** Why each of some files or rows was skipped. There may be more of them than reasons. */
export function Reasons({
  what,
  reasons,
  total = reasons.length,
}: {
  what: string;
  reasons: string[];
  total?: number;
}) {
  if (reasons.length === 0) return null;
  return (
    <details class="reasons small" open={reasons.length < 4}>
      <summary>{count(total, `${what} was`, `${what}s were`)} skipped</summary>
      <ul class="lines">
        {reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
        {total > reasons.length && <li>and {total - reasons.length} more</li>}
      </ul>
    </details>
  );
}
