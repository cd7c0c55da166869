import { Button, Field, Loaded, useLoad } from "../../ui";
import { call } from "../api";
import { amend, numberIn, textIn } from "../route";
import { dateName } from "../time";
import type { Deed } from "../types";
import { place } from "./place";
import { SaveReceipt, stampOf } from "./Withdrawal";

/** The most entries that the server gives at once. */
const pageSize = 200;

const deeds: Record<Deed, string> = {
  viewed: "Viewed",
  exported: "Exported",
  deleted: "Deleted footage",
  released: "Released",
  "handed over": "Handed the screen over",
  withdrew: "Withdrew",
  changed: "Changed the study",
};

export function Log() {
  const filter = { wearer: textIn("wearer"), deed: textIn("deed") as Deed, before: numberIn("before") };
  const log = useLoad(() => call("log", filter), [filter]);
  const receipts = useLoad(() => call("receipts")).value ?? [];
  const codes = [
    ...(place.value.study?.wearers.map(({ code }) => code) ?? []),
    ...receipts.map(({ wearer }) => wearer),
  ];
  const choice = (key: string, label: string, options: string[][]) => (
    <Field label={label}>
      <select value={textIn(key)} onChange={({ currentTarget }) => amend({ [key]: currentTarget.value, before: 0 })}>
        {[["", "All"], ...options].map(([value, title = value]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    </Field>
  );
  return (
    <>
      <div class="row spread filters">
        <div class="stack tight">
          <h1>Log</h1>
          <p class="muted">
            Who viewed, exported or deleted which day. Seeing any picture of a day counts as viewing it.
          </p>
        </div>
        <div class="row filters">
          {choice(
            "wearer",
            "Wearer",
            codes.map((code) => [code]),
          )}
          {choice("deed", "What", Object.entries(deeds))}
        </div>
      </div>
      {receipts.length > 0 && (
        <section class="card stack">
          <h2>Withdrawals</h2>
          <div class="row tight">
            {receipts.map((receipt) => (
              <SaveReceipt key={receipt.wearer} receipt={receipt} />
            ))}
          </div>
        </section>
      )}
      <Loaded load={log}>
        {(entries) => (
          <section class="card stack scrolls">
            <table class="table" aria-label="Log">
              <thead>
                <tr>
                  {["When", "Who", "What", "Wearer", "Day"].map((head) => (
                    <th key={head}>{head}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {entries.map(({ id, time, who, deed, detail, wearer, date }) => (
                  <tr key={id}>
                    <td class="figures muted">{stampOf(time)}</td>
                    <td>{who}</td>
                    <td>{detail ? `${deeds[deed]}: ${detail}` : deeds[deed]}</td>
                    <td>{wearer}</td>
                    <td>{date && dateName(date, "medium")}</td>
                  </tr>
                ))}
              </tbody>
            </table>
            {entries.length === 0 && <p class="muted">Nothing of this kind has happened.</p>}
            <div class="row">
              {filter.before > 0 && <Button onClick={() => amend({ before: 0 })}>The latest</Button>}
              {entries.length === pageSize && (
                <Button onClick={() => amend({ before: entries.at(-1)?.id })}>Earlier</Button>
              )}
            </div>
          </section>
        )}
      </Loaded>
    </>
  );
}
