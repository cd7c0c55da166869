import { CalendarDays, ChartColumn, Import, ListChecks, LogOut, SearchIcon, Tags, Users } from "lucide-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { dismissErrors, dismissOffer, Header, IconButton, Loaded, toastError, useLoad } from "../ui";
import { People } from "./account/People";
import { Claim, SignIn } from "./account/SignIn";
import { arrive, signOut } from "./account/session";
import { Activities } from "./activities/Activities";
import { visitor } from "./api";
import { Calendar } from "./calendar/Calendar";
import { Clips } from "./clips/Clips";
import { Day } from "./day/Day";
import { ConflictDialog } from "./edits";
import { Favourites } from "./favourites/Favourites";
import { Imports } from "./imports/Imports";
import { importsInHand, useImports } from "./imports/reports";
import { PictureOffer } from "./indexing/Offers";
import { IndexingStatus } from "./indexing/Status";
import { useIndexing } from "./indexing/state";
import { Overview } from "./overview/Overview";
import { Results } from "./results/Results";
import { Review } from "./review/Review";
import { href, textIn } from "./route";
import { Search } from "./search/Search";
import type { Account } from "./types";

const tabs = [
  { view: "", title: "Days", icon: CalendarDays, View: Calendar },
  { view: "search", title: "Search", icon: SearchIcon, View: Search },
  { view: "review", title: "Review", icon: ListChecks, View: Review },
  { view: "results", title: "Results", icon: ChartColumn, View: Results },
  { view: "activities", title: "Activities", icon: Tags, View: Activities },
  { view: "import", title: "Import", icon: Import, View: Imports },
  { view: "people", title: "People", icon: Users, View: People },
] as const;

/** Every view, with the tab that it lies under. */
const views = [
  { view: "day", tab: "", View: Day },
  { view: "week", tab: "", View: Overview },
  { view: "month", tab: "", View: Overview },
  { view: "clips", tab: "", View: Clips },
  { view: "favourites", tab: "", View: Favourites },
  ...tabs.map(({ view, View }) => ({ view, tab: view, View })),
];

export function App() {
  const arrival = useLoad(arrive, [textIn("link")]);
  const { account, link } = visitor.value ?? {};
  if (account) return <Library account={account} />;
  return (
    <>
      <Header page="library" />
      <main class="page">
        <Loaded load={arrival}>{() => (link ? <Claim link={link} /> : <SignIn />)}</Loaded>
      </main>
    </>
  );
}

function Library({ account }: { account: Account }) {
  useImports();
  useIndexing();
  const { view, tab = "", View } = views.find(({ view }) => view === textIn("view")) ?? { view: "", View: Calendar };
  useEffect(() => scrollTo(0, 0), [view]);
  // An error or an offer to undo is about the screen on which it came.
  useLayoutEffect(
    () => () => {
      dismissErrors();
      dismissOffer();
    },
    [view, textIn("owner"), textIn("date")],
  );
  return (
    <>
      <Header page="library">
        <span class="small muted truncate">{account.name}</span>
        <IconButton icon={LogOut} label="Sign out" onClick={() => signOut().catch(toastError)} />
      </Header>
      <nav class="tabs" aria-label="Library">
        {tabs.map(({ view, title, icon: Icon }) => (
          <a key={view} href={href({ view })} aria-current={view === tab ? "page" : undefined}>
            <Icon aria-hidden />
            {title}
            {view === "import" && importsInHand.value && <span class="dot" role="img" aria-label="unfinished" />}
          </a>
        ))}
        <IndexingStatus offer={view !== "import" && view !== "activities"} />
      </nav>
      <main class="page stack loose" data-view={view}>
        {view === "import" && <PictureOffer />}
        <View />
      </main>
      <ConflictDialog />
    </>
  );
}
