import { ChevronRight } from "lucide-preact";
import { count, Field } from "../../ui";
import { call } from "../api";
import { Form } from "../Form";
import { href } from "../route";
import type { Study } from "../types";
import { loadStudies, studies } from "./place";
import "./study.css";

const parts = { lead: "You lead it", coder: "You code its days", wearer: "You wear its camera" };

const homeOf = ({ id, role, wearers }: Study) => href({ in: role === "wearer" ? wearers[0]?.id : id });

export function Studies() {
  return (
    <>
      <div class="stack tight">
        <h1>Studies</h1>
        <p class="muted">A study keeps many wearers' days apart, with one code book, one team and one model.</p>
      </div>
      <div class="columns">
        {studies.value.length > 0 && (
          <ul class="stack" aria-label="Your studies">
            {studies.value.map((study) => (
              <li key={study.id}>
                <a class="card row study-link" href={homeOf(study)}>
                  <div class="grow">
                    <h2 class="truncate">{study.name}</h2>
                    <p class="small muted">
                      {parts[study.role]}
                      {study.role === "lead" && ` · ${count(study.wearers.length, "wearer")}`}
                    </p>
                  </div>
                  <ChevronRight aria-hidden />
                </a>
              </li>
            ))}
          </ul>
        )}
        <section class="card stack">
          <h2>Start a study</h2>
          <Form action="Start the study" kind={studies.value.length ? "plain" : "primary"} onSubmit={start}>
            <Field label="Its name">
              <input name="name" autocomplete="off" required />
            </Field>
            <WearerFirstField />
          </Form>
        </section>
      </div>
    </>
  );
}

async function start(field: (name: string) => string): Promise<void> {
  const id = await call("add-study", { name: field("name"), wearerFirst: Boolean(field("wearerFirst")) });
  await loadStudies();
  location.assign(href({ in: id }));
}

export function WearerFirstField({ checked }: { checked?: boolean }) {
  return (
    <label class="check">
      <input type="checkbox" name="wearerFirst" defaultChecked={checked} />
      <span>
        <strong>The wearer looks first</strong>
        <br />
        <span class="small muted">
          New footage is hidden from the team until its wearer has deleted what they want, and released the rest.
        </span>
      </span>
    </label>
  );
}
