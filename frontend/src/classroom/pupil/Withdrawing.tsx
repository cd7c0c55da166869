import { count, Notice } from "../../ui";

/** Says that takes which the pupil has deleted are still in the teacher's browser. */
export function Withdrawing({ takes }: { takes: number }) {
  if (takes === 0) return null;
  return (
    <Notice kind="warning">
      Your teacher may still have {count(takes, "take")} that you deleted. Keep this page open, and it takes{" "}
      {takes === 1 ? "that" : "those"} back as soon as your teacher’s computer answers.
    </Notice>
  );
}
