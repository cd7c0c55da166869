import { ChevronDown, Download, X } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { Review } from "../../engine/types";
import {
  ActivityName,
  Button,
  download,
  IconButton,
  Menu,
  MenuItem,
  Notice,
  percent,
  type Span,
  Timeline,
} from "../../ui";
import { AnswerSettings } from "../AnswerSettings";
import { attempt, useSession } from "../context";
import { JobProgress } from "../Job";
import { LabelHint, LabelStrip, TeachStretch } from "./Labels";
import { Player } from "./Player";
import { usePlaces } from "./places";

/** An open file: its player, tied to its episodes on a timeline and in a list. */
export function ReviewView({ review }: { review: Review }) {
  const { state, run, stretch } = useSession();
  const video = useRef<HTMLVideoElement>(null);
  const [time, setTime] = useState(0);
  const [marked, setMarked] = useState<Span>();
  const photos = review.kind === "photos";
  const { position, range } = usePlaces(review);
  const seek = (to: number) => {
    setTime(to);
    if (video.current) video.current.currentTime = to;
  };
  const episodes = review.episodes.map((episode) => ({ ...episode, ...stretch(episode) }));

  const unseen = review.stale && review.scanned === 0;
  const once = state.model ? "once you choose Find episodes" : "once there is a model";
  const awaited = state.model && !unseen ? "as they are found" : once;
  return (
    <>
      <Heading review={review} />
      <div class="review">
        <Player review={review} video={video} time={time} onTime={setTime} />
        <div class="episodes">
          <ol class="episode-list" aria-label="Episodes">
            {episodes.map((episode) => (
              <li key={episode.start}>
                <button
                  type="button"
                  aria-current={episode.start <= time && time < episode.end}
                  onClick={() => {
                    seek(episode.start);
                    setMarked(episode);
                  }}
                >
                  <ActivityName name={episode.label} colour={episode.colour} />
                  <span class="muted figures">{range(episode)}</span>
                  <span class="muted figures">{percent(episode.confidence)}</span>
                </button>
              </li>
            ))}
          </ol>
          {episodes.length === 0 && <p class="small muted">Episodes appear here {awaited}.</p>}
        </div>
      </div>
      <div class="review-tracks">
        <LabelStrip review={review} />
        <Timeline
          label="Timeline of the file"
          start={0}
          end={review.duration}
          stretches={episodes}
          cursor={time}
          selection={marked}
          format={position}
          onSeek={seek}
          onSelect={(span) => setMarked(photos ? { start: Math.floor(span.start), end: Math.ceil(span.end) } : span)}
        />
      </div>
      <JobProgress />
      {marked && marked.end > marked.start ? (
        <TeachStretch review={review} span={marked} title={range(marked)} onDone={() => setMarked(undefined)} />
      ) : (
        <LabelHint review={review} />
      )}
      {!state.job && state.model && (review.stale || review.scanned < review.duration) && (
        <Notice>
          {unseen
            ? "This model has not looked at the file yet."
            : review.stale
              ? "The model or its settings have changed since this file was looked at."
              : "Part of the file has not been looked at."}
          <Button size="small" onClick={() => run("rescan")}>
            {unseen ? "Find episodes" : "Look again"}
          </Button>
        </Notice>
      )}
      <AnswerSettings />
    </>
  );
}

function Heading({ review }: { review: Review }) {
  const { engine, run, colour, none } = useSession();
  const save = (format: "csv" | "vtt") => attempt(engine.send("exportEpisodes", { format }).then(download));
  return (
    <div class="review-head">
      <h2 class="truncate">{review.name}</h2>
      {review.scanned >= review.duration && review.episodes.length > 1 && <span class="small muted">As one clip</span>}
      <span class="grow" role="status" aria-label="The whole file">
        {review.scanned >= review.duration && (
          <span class="badge" title="The answer for the file as a whole">
            <ActivityName name={review.label ?? none} colour={colour(review.label)} />
          </span>
        )}
      </span>
      {review.scanned >= review.duration && (
        <Menu
          label="Export the episodes"
          size="small"
          button={
            <>
              <Download aria-hidden />
              Export
              <ChevronDown aria-hidden />
            </>
          }
        >
          <MenuItem onClick={() => save("csv")}>Spreadsheet (CSV)</MenuItem>
          {review.kind === "video" && <MenuItem onClick={() => save("vtt")}>Subtitles (WebVTT)</MenuItem>}
        </Menu>
      )}
      <IconButton icon={X} size="small" label="Close the file" onClick={() => run("closeReview")} />
    </div>
  );
}
