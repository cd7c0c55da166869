import { signal } from "@preact/signals";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

interface Question {
  title: string;
  /** What will happen, and what will be lost. */
  text: string;
  /** The label of the button that agrees: a verb, never "OK". */
  action: string;
  danger?: boolean;
}

const asked = signal<Question & { answer: (agreed: boolean) => void }>();

/** Asks before something that cannot be undone, and resolves to whether the user agreed. */
export function confirm(question: Question): Promise<boolean> {
  asked.peek()?.answer(false);
  return new Promise((resolve) => {
    const answer = (agreed: boolean) => {
      asked.value = undefined;
      resolve(agreed);
    };
    asked.value = { ...question, answer };
  });
}

export function Questions() {
  if (!asked.value) return null;
  const { title, text, action, danger, answer } = asked.value;
  return (
    <Dialog
      title={title}
      onClose={() => answer(false)}
      actions={
        <>
          <Button onClick={() => answer(false)}>Cancel</Button>
          <Button kind={danger ? "danger" : "primary"} onClick={() => answer(true)}>
            {action}
          </Button>
        </>
      }
    >
      <p>{text}</p>
    </Dialog>
  );
}
