import { CameraOff, EyeOff, Moon, Sparkles } from "lucide-preact";
import { percent } from "../../ui";
import type { DayEvent } from "../types";
import { colourOf, shortName } from "./book";
import { fullName } from "./names";
import "./activities.css";

const unseen = {
  dark: { icon: Moon, name: "Dark" },
  covered: { icon: EyeOff, name: "Covered" },
  gap: { icon: CameraOff, name: "Not worn" },
};

/** Says in a word or two what an event is. */
export function nameOf({ view, activity }: DayEvent): string {
  if (view !== "clear") return unseen[view].name;
  return activity ? shortName(activity) : "Unlabelled";
}

/** An event's label. A person's is solid. A proposal is dashed and asks, with its confidence. */
export function Label({ event }: { event: DayEvent }) {
  const { view, activity, proposed, by, confidence = 0 } = event;
  const Icon = view === "clear" ? undefined : unseen[view].icon;
  if (!activity) {
    return (
      <span class="label" data-source="none">
        {Icon && <Icon aria-hidden />}
        {nameOf(event)}
      </span>
    );
  }
  return (
    <span
      class="label"
      data-source={proposed ? "model" : "person"}
      style={{ "--colour": colourOf(activity) }}
      title={`${fullName(activity)}, ${proposed ? "proposed" : "labelled"}${by ? ` by ${by}` : ""}`}
    >
      {proposed ? <Sparkles role="img" aria-label="Proposed:" /> : <span class="dot" />}
      <span class="truncate">{shortName(activity)}</span>
      {proposed && <span class="figures">{percent(confidence)}</span>}
    </span>
  );
}
