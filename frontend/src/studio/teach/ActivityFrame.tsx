import { Video } from "lucide-preact";
import type { ComponentChildren, HTMLAttributes } from "preact";
import type { Activity, Take } from "../../engine/types";
import { ActivityName, Button, count } from "../../ui";
import { useSession } from "../context";
import { Basis } from "../words/Words";
import { record } from "./actions";
import { Thumbnail, thumbnailSide } from "./Flipbook";

interface Props extends Pick<HTMLAttributes<HTMLElement>, "children" | "onDrop"> {
  activity: Activity;
  takes: number;
  heading: "h2" | "h3";
  /** Follows the button that records. */
  menu?: ComponentChildren;
  /** Opens the activity's words, for one who may change them. */
  onDescribe?: () => void;
}

/** The card of an activity, in the Studio and on a pupil's page: its name and the way to record it, over its takes. */
export function ActivityFrame({ activity, takes, heading: Heading, menu, onDescribe, children, ...drop }: Props) {
  const session = useSession();
  const { id, name, retired, description } = activity;
  const { recording, project } = session.state;
  const colour = session.colour(name);
  return (
    <article
      class="card activity"
      aria-label={name}
      data-recording={recording?.activity === id || undefined}
      style={{ "--colour": colour }}
      {...drop}
    >
      <div class="activity-head">
        <Heading>
          <ActivityName name={name} colour={colour} />
        </Heading>
        <span class="grow small muted">{!project.words && count(takes, "take")}</span>
        <Button
          kind="soft"
          size={menu ? "small" : "medium"}
          icon={Video}
          disabled={!!recording || retired}
          onClick={() => record(session, [id])}
        >
          Record
        </Button>
        {menu}
      </div>
      {project.words && (
        <div class="basis small muted">
          <Basis activity={activity} takes={takes} />
          {onDescribe && (
            <button
              type="button"
              class="basis-words truncate"
              dir="auto"
              title={description}
              data-empty={!description || undefined}
              onClick={onDescribe}
            >
              {description?.replaceAll("\n", "; ") || "Describe it"}
            </button>
          )}
        </div>
      )}
      {children}
    </article>
  );
}

/** A take's picture, which opens it. Children lie over the picture. */
export function TakeButton(props: { take: Take; label: string; onOpen: () => void; children?: ComponentChildren }) {
  const { take, label, onOpen, children } = props;
  const { project, backlog } = useSession().state;
  const waiting = project.waiting.includes(take.id);
  const title = [take.performer, take.file, waiting && "saved, and waiting to be read"].filter(Boolean).join(", ");
  return (
    <button
      type="button"
      class="take"
      aria-label={label}
      title={title}
      data-waiting={waiting || undefined}
      style={{ "--read": backlog?.reading === take.id ? backlog.progress : 0 }}
      onClick={onOpen}
    >
      <Thumbnail take={take} side={thumbnailSide} />
      {children}
    </button>
  );
}
