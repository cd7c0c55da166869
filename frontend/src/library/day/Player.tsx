import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, messageOf, Notice } from "../../ui";
import { addressOf, request } from "../api";
import type { Video } from "../types";
import { holds } from "./cursor";
import type { DayEditor } from "./editor";
import { Ribbon } from "./Ribbon";

/** How far, in milliseconds, the video and the cursor may differ and still count as together. */
const slack = 40;

/** A video that plays at the cursor, with its episodes beneath it. */
export function Player({
  editor,
  video,
  element,
}: {
  editor: DayEditor;
  video: Video;
  element: RefObject<HTMLVideoElement | null>;
}) {
  const { cursor, erasures } = editor;
  const poster = useRef(cursor.moment.value);
  const playOn = useRef(false);
  const followed = useRef(0);
  const ready = useSignal(false);
  const failure = useSignal("");
  const time = cursor.time.value;
  const perSecond = 1000 * video.speed; // on the clock, for each second that plays
  const timeOf = (player: HTMLVideoElement) => Math.min(video.start + player.currentTime * perSecond, video.end - 1);

  // The seek comes at once, or a playing video would draw the cursor back first.
  useLayoutEffect(() => {
    const player = element.current;
    if (player && time !== followed.current && Math.abs(timeOf(player) - time) > slack)
      player.currentTime = (time - video.start) / perSecond;
  }, [time, video.id]);

  const follow = (player: HTMLVideoElement) => {
    // The cursor keeps to footage, so it cannot follow through time that was deleted.
    if (player.seeking || Math.abs(timeOf(player) - cursor.time.value) <= slack) return;
    if (!cursor.events.value.some((event) => holds(event, timeOf(player)))) return;
    cursor.follow(timeOf(player));
    followed.current = cursor.time.value;
  };
  const nextChapter = () => {
    playOn.current = Boolean(cursor.recording.value?.videos.some(({ start }) => start === video.end));
    // A browser's duration can be shorter than the Library's, and a range must be able to reach the very end.
    cursor.follow(playOn.current ? video.end : video.end - 1);
    if (!playOn.current) followed.current = cursor.time.value;
  };
  const begin = (player: HTMLVideoElement) => {
    ready.value = true;
    if (playOn.current) player.play().catch(() => {}); // onError explains a fault
    playOn.current = false;
  };
  const explain = async () => {
    failure.value = await request(addressOf.video(video.id), { headers: { Range: "bytes=0-0" } }).then(
      () => "This browser cannot play the video; its pictures are all in the list.",
      messageOf,
    );
  };
  const retry = () => {
    failure.value = "";
    element.current?.load();
  };

  return (
    <div class="player">
      {/* biome-ignore lint/a11y/useMediaCaption: the episodes beneath are all the captions that there are. */}
      <video
        ref={element}
        src={addressOf.video(video.id, erasures.value)}
        poster={poster.current && addressOf.thumbnail(poster.current.id)}
        aria-label={video.name}
        controls
        playsInline
        preload="metadata"
        onTimeUpdate={({ currentTarget }) => follow(currentTarget)}
        onError={explain}
        onLoadedMetadata={({ currentTarget }) => begin(currentTarget)}
        onEnded={nextChapter}
      />
      {!ready.value && !failure.value && <span class="picture-caption player-wait">Preparing the video…</span>}
      {failure.value && (
        <Notice kind="warning">
          {failure.value}
          <Button size="small" onClick={retry}>
            Try again
          </Button>
        </Notice>
      )}
      <Ribbon editor={editor} span={video} label="This video" />
    </div>
  );
}
