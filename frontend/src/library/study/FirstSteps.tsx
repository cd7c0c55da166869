import { Check } from "lucide-preact";
import { useLoad } from "../../ui";
import { call } from "../api";
import { href } from "../route";
import type { Study } from "../types";

/** What a new study needs before its days can be dealt out. */
export function FirstSteps({ study }: { study: Study }) {
  const { value } = useLoad(() => Promise.all([call("activities", 0), call("members")]));
  if (!value) return null;
  const [book, members] = value;
  const steps = [
    { view: "import", done: study.wearers.length > 0, title: "Import the footage", text: "A folder for each wearer." },
    { view: "activities", done: book.length > 0, title: "Write the code book", text: "Coders choose only from it." },
    {
      view: "team",
      done: members.some(({ role }) => role === "coder"),
      title: "Add your coders",
      text: "Then deal the days out to them.",
    },
  ];
  if (steps.every(({ done }) => done)) return null;
  return (
    <ol class="first-steps" aria-label="First steps">
      {steps.map(({ view, done, title, text }, index) => (
        <li key={view}>
          <a class="card row study-link" href={href({ view })}>
            <span class="step-number" data-done={done || undefined}>
              {done ? <Check role="img" aria-label="Done:" /> : index + 1}
            </span>
            <span class="grow">
              <strong>{title}</strong>
              <br />
              <span class="small muted">{text}</span>
            </span>
          </a>
        </li>
      ))}
    </ol>
  );
}
