import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { Ref } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Review } from "../../engine/types";
import { IconButton, Notice, useLoad } from "../../ui";
import { useSession } from "../context";

interface Props {
  review: Review;
  video: Ref<HTMLVideoElement>;
  time: number;
  onTime: (time: number) => void;
}

/** Plays the open video, or shows the photo that lies at a time. */
export function Player({ review, video, time, onTime }: Props) {
  const { engine } = useSession();
  const last = review.duration - 1;
  const index = review.kind === "photos" ? Math.min(Math.floor(time), last) : undefined;
  const { value, error } = useLoad(() => engine.send("reviewMedia", { index }), [index]);
  const address = useAddress(value);
  return (
    <div class="player">
      {error && <Notice kind="error">{error}</Notice>}
      {address && index === undefined && (
        // biome-ignore lint/a11y/useMediaCaption: the video is the user's own, and has none.
        <video
          ref={video}
          src={address}
          controls
          playsInline
          aria-label={review.name}
          onTimeUpdate={({ currentTarget }) => onTime(currentTarget.currentTime)}
        />
      )}
      {index !== undefined && (
        <>
          {address && <img src={address} alt={`Number ${index + 1} of ${review.name}`} />}
          <div class="player-steps">
            <IconButton
              class="on-picture"
              icon={ChevronLeft}
              label="Previous photo"
              onClick={() => onTime(Math.max(index - 1, 0))}
            />
            <IconButton
              class="on-picture"
              icon={ChevronRight}
              label="Next photo"
              onClick={() => onTime(Math.min(index + 1, last))}
            />
          </div>
        </>
      )}
    </div>
  );
}

/** Returns an address for a blob, which holds until the blob changes. */
function useAddress(blob: Blob | undefined): string | undefined {
  const address = useMemo(() => (blob ? URL.createObjectURL(blob) : undefined), [blob]);
  useEffect(() => () => address && URL.revokeObjectURL(address), [address]);
  return address;
}
