import { CircleCheck, TriangleAlert, X } from "lucide-preact";
import { Button, confirm, count, Field, IconButton, Notice, Progress, percent, toastError } from "../../ui";
import { call } from "../api";
import { Form } from "../Form";
import { href } from "../route";
import { codeOf, wearersDayHref } from "../study/place";
import { dateName } from "../time";
import type { ImportReport } from "../types";
import { Reasons } from "./Reasons";
import { loadReports } from "./reports";
import { uploads } from "./uploads";

const mostDates = 14;

/** One import: how far it is, what it asks, and what became of its files. */
export function Report({ report }: { report: ImportReport }) {
  const { id, title, stage, error, failed, missing, lapses, problems, undated, dates, together, wearer = 0 } = report;
  const done = stage === "done";
  const act = (name: "resume-import" | "dismiss-import") => call(name, id).then(loadReports).catch(toastError);
  const dismiss = async () => {
    const text = "What it has added stays. The other files are not in the Library, so keep their originals.";
    if (done || (await confirm({ title: "Stop this import?", text, action: "Stop", danger: true }))) {
      await act("dismiss-import");
    }
  };
  return (
    <li class="card stack report">
      <div class="row">
        <div class="grow">
          <h2 class="truncate">{codeOf(wearer) || title}</h2>
          <p class="small muted">{tally(report) || (done && "It held no photos or videos.")}</p>
        </div>
        {done && <Verdict whole={failed + missing === 0} />}
        <IconButton icon={X} size="small" label={done ? "Dismiss this report" : "Stop this import"} onClick={dismiss} />
      </div>
      {error ? (
        <Notice kind="error">
          {error}
          <Button size="small" onClick={() => act("resume-import")}>
            Try again
          </Button>
        </Notice>
      ) : (
        <Stage report={report} onResume={() => act("resume-import")} />
      )}
      {undated.map((folder) => (
        <Question key={folder.folder} id={id} {...folder} />
      ))}
      {report.held && <Notice>The team sees none of this until {codeOf(wearer)} has released it.</Notice>}
      {together && (
        <Notice kind="warning">
          <span>
            <strong>Are these all one person's?</strong> The folders {new Intl.ListFormat("en-GB").format(together)}{" "}
            were filmed at the same time, and now share your days. If they are different people's, import them into a
            study, and delete these days.
          </span>
          <a class="button" data-kind="plain" data-size="small" href={href({ view: "studies" })}>
            Start a study
          </a>
        </Notice>
      )}
      {missing > 0 && (
        <Notice kind="warning">
          {count(missing, "file")} did not arrive. Choose the card's files again: none is added twice.
        </Notice>
      )}
      {lapses > 0 && (
        <Notice kind="warning">
          {count(lapses, "time-lapse video does", "time-lapse videos do")} not record a speed, so only the playing time
          counts.
        </Notice>
      )}
      <Reasons what="file" reasons={problems} total={failed} />
      {dates.length > 0 && (
        <div class="row tight">
          {dates.slice(0, mostDates).map((date) => (
            <a
              key={date}
              class="button"
              data-kind="soft"
              data-size="small"
              href={wearersDayHref({ owner: wearer, date })}
            >
              Open {dateName(date, "medium")}
            </a>
          ))}
          {dates.length > mostDates && <span class="small muted">and {dates.length - mostDates} more</span>}
        </div>
      )}
    </li>
  );
}

/** What became of an import's files, in a line. */
function tally({ added, known, restored, mended, deleted, byProducts, failed }: ImportReport): string {
  return [
    added > 0 && `${count(added, "file")} added`,
    restored > 0 && `deleted ranges of ${count(restored, "video")} brought back`,
    known > restored && `${known - restored} already here`,
    mended > 0 && `${count(mended, "damaged copy", "damaged copies")} replaced`,
    deleted > 0 && `${deleted} left out because you deleted them`,
    byProducts > 0 && `${count(byProducts, "preview or sidecar", "previews and sidecars")} left out`,
    failed > 0 && `${failed} skipped`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** "Done" is a promise that the card can be formatted. */
function Verdict({ whole }: { whole: boolean }) {
  return whole ? (
    <span class="badge done">
      <CircleCheck aria-hidden /> Done
    </span>
  ) : (
    <span class="badge partial">
      <TriangleAlert aria-hidden /> Keep the card
    </span>
  );
}

function Stage({ report, onResume }: { report: ImportReport; onResume: () => void }) {
  const { id, stage, progress, total } = report;
  if (stage === "asking" || stage === "done") return null;
  const sent = uploads.value[id];
  if (stage === "receiving" && sent === undefined) {
    return (
      <Notice kind="warning">
        This upload is unfinished. Keep the card, and choose its files again: none is added twice.
        <Button size="small" onClick={onResume}>
          Import what arrived
        </Button>
      </Notice>
    );
  }
  const share = stage === "receiving" ? sent : total ? progress / total : undefined;
  const text = {
    receiving: "Uploading. Keep this tab open.",
    copying: "Copying and checking. You can close this tab.",
    analysing: "Analysing. You can open the days already, or close this tab.",
  }[stage];
  return (
    <div class="stack tight">
      <Progress label={text} value={share} />
      <p class="row spread small muted">
        {text}
        <span class="figures">{share !== undefined && percent(share)}</span>
      </p>
    </div>
  );
}

function Question({ id, folder, files }: { id: number; folder: string; files: number }) {
  const answer = (date: string) => call("date-import", { import: id, folder, date }).then(loadReports);
  return (
    <div class="question stack tight">
      <p>
        <strong>On which day was this recorded?</strong> There is no date in {count(files, "file")}
        {folder && folder !== "." && ` in ${folder}`}, so {files === 1 ? "it is" : "they are"} not in the Library yet.
      </p>
      <Form action="Import on this date" inline onSubmit={(field) => answer(field("date"))}>
        <Field label="Date">
          <input name="date" type="date" min="1900-01-01" required />
        </Field>
      </Form>
    </div>
  );
}
