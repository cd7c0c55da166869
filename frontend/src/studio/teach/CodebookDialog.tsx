import { count, Dialog, useLoad } from "../../ui";
import { useSession } from "../context";
import { addEveryday } from "../words/actions";

/** Offers ready-made lists of activities. */
export function CodebookDialog({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const { engine, run } = session;
  const { value: books } = useLoad(() => engine.send("codebooks"));
  return (
    <Dialog title="Start from a code book" onClose={onClose}>
      <p class="muted">A code book is a ready-made list of activities. Record the ones you need and ignore the rest.</p>
      <div class="stack tight">
        {books?.map(({ name, title, activities }) => (
          <button
            key={name}
            type="button"
            class="option"
            onClick={() => {
              onClose();
              void (name === "everyday" ? addEveryday(session) : run("useCodebook", { name }));
            }}
          >
            <strong>{title}</strong>
            <span class="badge">{count(activities.length, "activity", "activities")}</span>
            <span class="option-text truncate">{activities.join(", ")}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
