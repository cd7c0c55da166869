import { ImageOff, Play } from "lucide-preact";
import { Label } from "../activities/Label";
import { addressOf } from "../api";
import { dayHref } from "../route";
import { dateName, lengthOf, wallClock } from "../time";
import type { Hit } from "../types";

interface Props {
  hit: Hit;
  owner: number;
  dateStyle: "short" | "medium";
  ticked: boolean;
  /** Without it, the card cannot be ticked. */
  onTick?: (on: boolean, extend: boolean) => void;
  /** Whether a click on the picture ticks the card. Otherwise it opens the day. */
  ticking: boolean;
}

/** Notes in the browser's history which hit was opened, for `scrollToOpened`. */
const noteOpened = (hit: Hit) => history.replaceState({ opened: hit.moment }, "");

/** After Back, brings into view the card from which a day was opened. */
export function scrollToOpened(): void {
  const moment = Number(history.state?.opened);
  if (moment) document.querySelector(`.hit[data-moment="${moment}"]`)?.scrollIntoView({ block: "center" });
}

/** A stretch as a picture, with its time and label. */
export function HitCard({ hit, owner, dateStyle, ticked, onTick, ticking }: Props) {
  const href = dayHref({ owner, date: hit.date }, hit.time);
  const fileName = hit.file?.path.split("/").at(-1);
  const isVideo = hit.file?.seconds !== undefined;
  const date = dateName(hit.date, dateStyle);
  // The time that the Library gave to untimed footage would tell its owner nothing.
  const title = hit.untimed && fileName ? fileName : `${date}, ${wallClock(hit.start, hit.zone)}`;
  const click = (event: MouseEvent) => {
    if (!onTick || !ticking) return noteOpened(hit);
    event.preventDefault();
    onTick(!ticked, event.shiftKey);
    (event.currentTarget as HTMLElement).parentElement?.querySelector("input")?.focus({ preventScroll: true });
  };
  return (
    <li class="hit" data-moment={hit.moment}>
      <div class="hit-picture">
        <a href={href} tabIndex={-1} aria-label={`Picture of ${title}`} title={fileName} onClick={click}>
          {hit.moment ? <img src={addressOf.thumbnail(hit.moment)} alt="" loading="lazy" /> : <ImageOff aria-hidden />}
        </a>
        {onTick && (
          <input
            type="checkbox"
            aria-label={title}
            checked={ticked}
            onClick={({ currentTarget, shiftKey }) => onTick(currentTarget.checked, shiftKey)}
          />
        )}
        {(isVideo || !hit.untimed) && (
          <span class="hit-length figures">
            {isVideo && <Play role="img" aria-label="Video" />}
            {lengthOf(hit)}
          </span>
        )}
      </div>
      <a class="hit-title small figures truncate" href={href} onClick={() => noteOpened(hit)}>
        {title}
      </a>
      <Label event={hit} />
    </li>
  );
}
