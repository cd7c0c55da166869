import { ActivityName, noneOfThese } from "./activity";

interface Props {
  activities: readonly { name: string; colour: string }[];
  /** counts[truth][answer]. A row may have one more cell than there are activities: "none of these". */
  counts: readonly (readonly number[])[];
  /** Makes each cell that is not empty a button. */
  onOpen?: (truth: number, answer: number) => void;
}

/** A confusion matrix, each cell shaded by its share of its row. */
export function Confusion({ activities, counts, onOpen }: Props) {
  const answers = (counts[0] ?? []).map((_, index) => activities[index]?.name ?? noneOfThese);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard's focus.
    <section class="confusion" aria-label="Confusion matrix" tabIndex={0}>
      <table data-many={answers.length > 6 || undefined}>
        <thead>
          <tr>
            <td />
            <th class="confusion-axis" colSpan={answers.length} scope="colgroup">
              The model said
            </th>
          </tr>
          <tr>
            <th class="confusion-axis" scope="col">
              It really was
            </th>
            {answers.map((name) => (
              <th key={name} class="confusion-answer" scope="col" title={name}>
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {activities.map((activity, truth) => {
            const row = counts[truth] ?? [];
            const total = row.reduce((sum, n) => sum + n, 0);
            // An activity that was only ever an answer needs a column, and no row.
            if (total === 0) return null;
            return (
              <tr key={activity.name}>
                <th scope="row">
                  <ActivityName {...activity} />
                </th>
                {row.map((n, answer) => (
                  <td key={answers[answer]} data-right={truth === answer} style={{ "--share": n && n / total }}>
                    {n > 0 && onOpen ? (
                      <button
                        type="button"
                        aria-label={`${n} of ${activity.name} called ${answers[answer]}`}
                        onClick={() => onOpen(truth, answer)}
                      >
                        {n}
                      </button>
                    ) : (
                      <span class={n ? undefined : "unseen"}>{n}</span>
                    )}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
