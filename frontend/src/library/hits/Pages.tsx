import { Button } from "../../ui";
import { amend } from "../route";

export const pageSize = 60;

/** The buttons that turn the pages of a list of hits. The route holds the offset. */
export function Pages({ offset, total }: { offset: number; total: number }) {
  if (total <= pageSize) return null;
  const turn = (to: number) => {
    amend({ offset: to });
    scrollTo(0, 0);
  };
  return (
    <nav class="row" aria-label="Pages">
      <Button disabled={offset === 0} onClick={() => turn(Math.max(0, offset - pageSize))}>
        Previous
      </Button>
      <Button disabled={offset + pageSize >= total} onClick={() => turn(offset + pageSize)}>
        Next
      </Button>
      <span class="muted figures">
        {offset + 1} to {Math.min(total, offset + pageSize)} of {total.toLocaleString("en-GB")}
      </span>
    </nav>
  );
}
