import type { ComponentChildren } from "preact";
import { href, numberIn, textIn } from "../route";
import "./calendar.css";

const ways = { "": "Calendar", week: "Week", month: "Month", clips: "Clips", favourites: "Favourites" };

/** The top of each view under Days: its own heading, and the links to the others. */
export function DaysHeading({ children }: { children: ComponentChildren }) {
  const isDated = (view: string) => view === "week" || view === "month";
  return (
    <div class="row spread days-heading">
      {children}
      <nav class="ways" aria-label="Ways to look back">
        {Object.entries(ways).map(([view, title]) => (
          <a
            key={view}
            href={href(isDated(view) ? { view, date: textIn("date"), owner: numberIn("owner") } : { view })}
            aria-current={view === textIn("view") ? "page" : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
    </div>
  );
}
