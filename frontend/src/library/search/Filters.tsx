import type { LucideIcon } from "lucide-preact";
import { CalendarDays, ChevronDown, Clock, Shapes, Star, Tag } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button, Field, Menu, MenuItem, useLoad } from "../../ui";
import { fullName } from "../activities/names";
import { call } from "../api";
import { useActivityChoices } from "../hits/choices";
import { owners, PeriodFields } from "../Period";
import { amend } from "../route";
import { dateName, dateOf } from "../time";
import type { Filter } from "../types";
import { isFiltered, noFilters, visit, visits } from "./query";

const favourite = "favourite";

const recent = { "The last 7 days": 7, "The last 30 days": 30, "The last 12 months": 365 };

const partsOfDay = {
  Morning: { after: "05:00", before: "12:00" },
  Afternoon: { after: "12:00", before: "17:00" },
  Evening: { after: "17:00", before: "22:00" },
  Night: { after: "22:00", before: "05:00" },
};

/** The row of filters under the box. Each shows what it is set to. */
export function Filters({ filter }: { filter: Filter }) {
  const { owner, activity = "", tag = "" } = filter;
  const activities = useActivityChoices(owner);
  // Only one's own tags can be listed.
  const tags = useLoad(async () => (owner === 0 ? call("tags") : []), [owner]).value ?? [];
  const isFavourite = tag === favourite;
  return (
    <div class="row tight search-filters">
      <Days filter={filter} />
      <Hours filter={filter} />
      <Choice icon={Shapes} name="activity" label="Activity" value={activity} options={activities} format={fullName} />
      <Choice
        icon={Tag}
        name="tag"
        label="Tag"
        value={isFavourite ? "" : tag}
        options={tags.filter((other) => other !== favourite)}
      />
      <Button
        class="chip"
        size="small"
        icon={Star}
        aria-pressed={isFavourite}
        onClick={() => visit({ tag: isFavourite ? "" : favourite })}
      >
        Favourites
      </Button>
      {isFiltered(filter) && (
        <Button kind="quiet" size="small" onClick={() => visit(noFilters)}>
          Clear filters
        </Button>
      )}
    </div>
  );
}

/** Describes a range of which either end may be open, or returns "" if both are. */
function rangeText(from: string, to: string): string {
  if (from && to) return from === to ? from : `${from} to ${to}`;
  return from ? `From ${from}` : to && `Until ${to}`;
}

function Days({ filter: { owner, from, to } }: { filter: Filter }) {
  const name = (date: string) => (Date.parse(date) ? dateName(date, "medium") : date);
  const range = rangeText(name(from), name(to));
  const whose = owner ? `${owners.value?.get(owner) ?? "Someone"}’s days` : "";
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const since = (days: number) => dateOf(Date.now() - (days - 1) * 86_400_000, timeZone);
  return (
    <Popover icon={CalendarDays} label="Dates" value={[whose, range].filter(Boolean).join(": ")}>
      <MenuItem onClick={() => visit({ from: "", to: "" })}>Any date</MenuItem>
      {Object.entries(recent).map(([title, days]) => (
        <MenuItem key={title} onClick={() => visit({ from: since(days), to: "" })}>
          {title}
        </MenuItem>
      ))}
      <hr />
      <div key={visits.value} class="search-fields">
        <PeriodFields />
      </div>
    </Popover>
  );
}

function Hours({ filter: { after = "", before = "" } }: { filter: Filter }) {
  const named = Object.entries(partsOfDay).find(([, part]) => part.after === after && part.before === before);
  return (
    <Popover icon={Clock} label="Time of day" value={named?.[0] ?? rangeText(after, before)}>
      <MenuItem onClick={() => visit({ after: "", before: "" })}>Any time</MenuItem>
      {Object.entries(partsOfDay).map(([title, part]) => (
        <MenuItem key={title} onClick={() => visit(part)}>
          {title} <span class="small muted figures">{rangeText(part.after, part.before)}</span>
        </MenuItem>
      ))}
      <hr />
      <div key={visits.value} class="search-fields">
        {(["after", "before"] as const).map((name) => (
          <Field key={name} label={name === "after" ? "After" : "Before"}>
            <input
              type="time"
              defaultValue={{ after, before }[name]}
              onChange={({ currentTarget }) => amend({ [name]: currentTarget.value })}
            />
          </Field>
        ))}
      </div>
    </Popover>
  );
}

interface ChipProps {
  icon: LucideIcon;
  label: string;
  /** What the filter is set to, or "". */
  value: string;
}

function Popover({ icon: Icon, label, value, children }: ChipProps & { children: ComponentChildren }) {
  const button = (
    <>
      <Icon aria-hidden />
      <span class="truncate">{value || label}</span>
      <ChevronDown aria-hidden />
    </>
  );
  return (
    <div class="search-popover" data-set={value ? true : undefined}>
      <Menu label={label} size="small" button={button}>
        {children}
      </Menu>
    </div>
  );
}

interface ChoiceProps extends ChipProps {
  /** Its key in the route. */
  name: string;
  options: string[];
  format?: (option: string) => string;
}

/** A chip over the browser's own list, which suits a long list and a phone best. */
function Choice({ icon: Icon, name, label, value, options, format = String }: ChoiceProps) {
  if (!value && options.length === 0) return null;
  return (
    <span class="button chip" data-kind="plain" data-size="small" data-set={value ? true : undefined}>
      <Icon aria-hidden />
      <span class="truncate" aria-hidden>
        {value ? format(value) : label}
      </span>
      <ChevronDown aria-hidden />
      <select aria-label={label} value={value} onChange={({ currentTarget }) => visit({ [name]: currentTarget.value })}>
        <option value="">Any</option>
        {[...new Set([...options, value])].filter(Boolean).map((option) => (
          <option key={option} value={option}>
            {format(option)}
          </option>
        ))}
      </select>
    </span>
  );
}
