import { useState } from "preact/hooks";
import type { Quality } from "../../engine/types";
import { Button, Dialog, duration } from "../../ui";
import { useSession } from "../context";
import { Flipbook } from "../teach/Flipbook";

const pageLength = 8;

interface Props {
  quality: Quality;
  truth: number;
  answer: number;
  onClose: () => void;
}

/** Plays the clips behind one cell of the confusion matrix. In a room it does not say whose they are. */
export function ClipsDialog({ quality, truth, answer, onClose }: Props) {
  const { project, room } = useSession().state;
  const [shown, setShown] = useState(pageLength);
  const clips = quality.clips.filter((clip) => clip.truth === truth && clip.answer === answer);
  const said = truth === answer ? "named rightly" : `taken for “${quality.labels[answer]}”`;
  return (
    <Dialog title={`“${quality.labels[truth]}”, ${said}`} wide onClose={onClose}>
      <ul class="clips">
        {clips.slice(0, shown).map(({ take: id, start, end }) => {
          const take = project.takes.find((take) => take.id === id);
          return (
            take && (
              <li key={`${id} ${start}`} class="stack tight">
                <Flipbook take={room ? { ...take, performer: "" } : take} start={start} end={end} />
                <span class="small muted truncate">
                  {[!room && (take.performer || take.file), duration(end - start)].filter(Boolean).join(", ")}
                </span>
              </li>
            )
          );
        })}
      </ul>
      {clips.length > shown && <Button onClick={() => setShown(shown + pageLength)}>Show more</Button>}
    </Dialog>
  );
}
