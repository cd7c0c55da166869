import {
  BookOpen,
  CalendarDays,
  ChartColumn,
  FlaskConical,
  GitCompareArrows,
  Import,
  ListChecks,
  type LucideIcon,
  ScrollText,
  SearchIcon,
  Table2,
  Tags,
  Users,
} from "lucide-preact";
import type { ComponentType } from "preact";
import { People } from "./account/People";
import { Activities } from "./activities/Activities";
import { Calendar } from "./calendar/Calendar";
import { Clips } from "./clips/Clips";
import { Day } from "./day/Day";
import { Favourites } from "./favourites/Favourites";
import { Imports } from "./imports/Imports";
import { Overview } from "./overview/Overview";
import { Results } from "./results/Results";
import { Review } from "./review/Review";
import { Search } from "./search/Search";
import { Agreement } from "./study/Agreement";
import { Log } from "./study/Log";
import { Progress } from "./study/Progress";
import { place, studies } from "./study/place";
import { Queue } from "./study/Queue";
import { Studies } from "./study/Studies";
import { StudyResults } from "./study/StudyResults";
import { Team } from "./study/Team";

/** A screen. One without a title has no tab, and lies under the first. */
export interface Screen {
  view: string;
  View: ComponentType;
  tab?: { title: string; icon: LucideIcon };
}

const tab = (view: string, title: string, icon: LucideIcon, View: ComponentType): Screen => ({
  view,
  View,
  tab: { title, icon },
});

const day = { view: "day", View: Day };
const results = tab("results", "Results", ChartColumn, Results);
const imports = tab("import", "Import", Import, Imports);
const days = [
  tab("", "Days", CalendarDays, Calendar),
  day,
  { view: "week", View: Overview },
  { view: "month", View: Overview },
  { view: "clips", View: Clips },
  { view: "favourites", View: Favourites },
];
const labelling = [
  ...days,
  tab("search", "Search", SearchIcon, Search),
  tab("review", "Review", ListChecks, Review),
  results,
];

/** Lists the screens of the place that the route lies in. The first is its home. */
export function screensHere(): Screen[] {
  const { study, wearer } = place.value;
  if (study?.role === "coder") return [{ view: "", View: Queue }, day];
  if (study?.role === "wearer") return [...days, results];
  if (wearer) return [...labelling, imports];
  if (study) {
    return [
      tab("", "Progress", Table2, Progress),
      tab("agreement", "Agreement", GitCompareArrows, Agreement),
      tab("results", "Results", ChartColumn, StudyResults),
      tab("activities", "Code book", BookOpen, Activities),
      imports,
      tab("team", "Team", Users, Team),
      tab("log", "Log", ScrollText, Log),
    ];
  }
  return [
    ...labelling,
    tab("activities", "Activities", Tags, Activities),
    imports,
    tab("people", "People", Users, People),
    studies.value.length > 0 ? tab("studies", "Studies", FlaskConical, Studies) : { view: "studies", View: Studies },
  ];
}
