import { ImageOff, Pause, Play } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Take } from "../../engine/types";
import { IconButton, type Span, useLoad } from "../../ui";
import { useSession } from "../context";
import { Picture } from "../Picture";

/** Enough for a take's button on a dense screen. */
export const thumbnailSide = 160;

/** Stands in for a take that has no pictures. One that a pupil handed in never had any, and shows whose it is. */
function Erased({ take }: { take: Take }) {
  return (
    <span class="picture" role="img" aria-label="No pictures are kept of this take">
      {take.origin === "room" && take.performer ? [...take.performer].slice(0, 2).join("") : <ImageOff aria-hidden />}
    </span>
  );
}

/** One frame of a take: that at a time, or the middle one. `side` is as for Picture. */
export function Thumbnail({ take, time, side }: { take: Take; time?: number; side?: number }) {
  const { engine } = useSession();
  const { value } = useLoad(
    async () => (take.pictures ? engine.send("takeFrame", { id: take.id, time }) : null),
    [take.id, time, take.start, take.end, take.pictures],
  );
  return take.pictures ? <Picture blob={value} alt="" side={side} /> : <Erased take={take} />;
}

interface Props extends Span {
  take: Take;
  /** Shows the frame at this time instead of playing. */
  hold?: number;
}

/** Plays the frames of a stretch of a take in a loop, at the pace at which they were sampled. */
export function Flipbook({ take, start, end, hold }: Props) {
  const { engine } = useSession();
  const { value: all = [] } = useLoad(
    async () => (take.pictures ? engine.send("takeFrames", { id: take.id }) : []),
    [take.id],
  );
  const [playing, setPlaying] = useState(true);
  const [turn, setTurn] = useState(0);
  const step = take.duration / Math.max(all.length, 1);
  const frames = all.filter(({ time }) => time >= start && time < end);
  const moves = frames.length > 1;
  useEffect(() => {
    if (!playing || !moves) return;
    const timer = setInterval(() => setTurn((last) => last + 1), step * 1000);
    return () => clearInterval(timer);
  }, [playing, moves, step]);

  if (!take.pictures) return <Erased take={take} />;
  const shown = hold === undefined ? frames[turn % frames.length] : all.findLast(({ time }) => time <= hold);
  return (
    <div class="flipbook">
      <Picture blob={(shown ?? all[0])?.frame} alt="A frame of the take" />
      {moves && (
        <IconButton
          class="on-picture"
          size="small"
          icon={playing ? Pause : Play}
          label={playing ? "Pause" : "Play"}
          onClick={() => setPlaying(!playing)}
        />
      )}
    </div>
  );
}
