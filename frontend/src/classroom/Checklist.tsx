import "./classroom.css";
import { Circle, CircleAlert, CircleCheck, CircleDashed } from "lucide-preact";
import type { ComponentChildren } from "preact";

const marks = {
  passed: { icon: CircleCheck, text: "Passed" },
  trying: { icon: CircleDashed, text: "Waiting" },
  failed: { icon: CircleAlert, text: "Needs attention" },
  later: { icon: Circle, text: "Not yet tried" },
};

const titles = ["Reaches the computer", "Trusts its certificate", "Opens a live connection", "Uses its camera"];

interface Props {
  /** How many steps have passed. */
  passed: number;
  failed?: boolean;
  /** What to do about the next step. */
  children?: ComponentChildren;
}

/** The steps of the check before a lesson, as the teacher's screen and the device both show them. */
export function Checklist({ passed, failed, children }: Props) {
  const next = failed ? "failed" : "trying";
  return (
    <ol class="checklist" aria-label="Check" aria-live="polite">
      {titles.map((title, index) => {
        const mark = index < passed ? "passed" : index === passed ? next : "later";
        const { icon: Icon, text } = marks[mark];
        return (
          <li key={title} data-mark={mark}>
            <Icon role="img" aria-label={text} />
            <strong>{title}</strong>
            {index === passed && children && <div class="stack tight small">{children}</div>}
          </li>
        );
      })}
    </ol>
  );
}
