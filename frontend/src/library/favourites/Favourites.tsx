import { Play, Star } from "lucide-preact";
import { count, Empty, IconButton, Loaded, toast, toastError, useLoad } from "../../ui";
import { addressOf, call } from "../api";
import { DaysHeading } from "../calendar/DaysHeading";
import { changes } from "../edits";
import { dayHref } from "../route";
import { dateName, wallClock } from "../time";
import type { Favourite } from "../types";
import "./favourites.css";

/** One's favourite moments, by day. */
export function Favourites() {
  const favourites = useLoad(() => call("favourites"), [changes.value]);
  const set = (moment: number, favourite: boolean) =>
    call("set-favourite", { moment, favourite }).finally(favourites.reload);
  const remove = ({ id }: Favourite) =>
    set(id, false).then(
      () => toast("Removed from your favourites.", { label: "Undo", run: () => set(id, true).catch(toastError) }),
      toastError,
    );
  return (
    <>
      <DaysHeading>
        <div class="stack tight">
          <h1>Favourites</h1>
          <p class="muted">
            {favourites.value?.length ? count(favourites.value.length, "moment") : "Moments to come back to"}
          </p>
        </div>
      </DaysHeading>
      <Loaded load={favourites}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon={Star} title="No favourites yet" text="Open a day, go to a picture, and press its star or V." />
          ) : (
            <div class="favourites">
              {[...Map.groupBy(all, ({ date }) => date)].map(([date, moments]) => (
                <section key={date} class="stack tight">
                  <h2>{dateName(date, "dated")}</h2>
                  <ul>
                    {moments.map((moment) => (
                      <Tile key={moment.id} moment={moment} onRemove={() => remove(moment)} />
                    ))}
                  </ul>
                </section>
              ))}
            </div>
          )
        }
      </Loaded>
    </>
  );
}

function Tile({ moment, onRemove }: { moment: Favourite; onRemove: () => void }) {
  const { id, date, time, zone, kind } = moment;
  const when = wallClock(time, zone, true);
  return (
    <li>
      <a href={dayHref({ owner: 0, date }, time)}>
        <img src={addressOf.thumbnail(id)} alt="" loading="lazy" />
        <span class="picture-caption figures">
          {kind === "video" && <Play role="img" aria-label="Video" />}
          {when}
        </span>
      </a>
      <IconButton
        class="star"
        icon={Star}
        size="small"
        data-on
        label={`Remove ${when} from the favourites`}
        onClick={onRemove}
      />
    </li>
  );
}
