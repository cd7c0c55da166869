import { ChevronRight, DoorClosed, Eye, EyeOff, LogOut } from "lucide-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import {
  Button,
  dismissErrors,
  dismissOffer,
  Empty,
  Header,
  IconButton,
  Loaded,
  Loading,
  toastError,
  useLoad,
} from "../ui";
import { Claim, SignIn } from "./account/SignIn";
import { arrive, signOut } from "./account/session";
import { obscured, visitor } from "./api";
import { ConflictDialog } from "./edits";
import { importsInHand, useImports } from "./imports/reports";
import { PictureOffer } from "./indexing/Offers";
import { IndexingStatus } from "./indexing/Status";
import { useIndexing } from "./indexing/state";
import { href, textIn, within } from "./route";
import { Release } from "./study/Desk";
import { isOutside, place, useStudies } from "./study/place";
import { type Screen, screensHere } from "./views";

export function App() {
  const arrival = useLoad(arrive, [textIn("link")]);
  const { account, link, desk } = visitor.value ?? {};
  if (account || desk) return <Library name={account?.name} />;
  return (
    <>
      <Header page="library" />
      <main class="page">
        <Loaded load={arrival}>{() => (link ? <Claim link={link} /> : <SignIn />)}</Loaded>
      </main>
    </>
  );
}

/** The Library of someone who is signed in, or without a name that of a wearer at a lead's desk. */
function Library({ name }: { name?: string }) {
  useStudies();
  // An error or an offer to undo is about the screen on which it came.
  useLayoutEffect(
    () => () => {
      dismissErrors();
      dismissOffer();
    },
    [within.value, textIn("view"), textIn("owner"), textIn("date")],
  );
  const { study } = place.value;
  const leave = () => signOut().catch(toastError);
  return (
    <>
      <Header page={name ? "library" : undefined}>
        <span class="small muted truncate">{name}</span>
        <IconButton
          icon={obscured.value ? EyeOff : Eye}
          label="Blur the pictures"
          aria-pressed={obscured.value}
          onClick={() => (obscured.value = !obscured.value)}
        />
        {name ? (
          <IconButton icon={LogOut} label="Sign out" onClick={leave} />
        ) : (
          <Button icon={LogOut} onClick={leave}>
            Leave
          </Button>
        )}
      </Header>
      {study || !within.value ? (
        <Place key={`${within.value} ${study?.role} ${study?.obscured}`} />
      ) : (
        <main class="page">{isOutside.value ? <Outside /> : <Loading label="Loading" />}</main>
      )}
      <ConflictDialog />
    </>
  );
}

/** One's own Library, a study, or one of its wearers. */
function Place() {
  const { study, wearer } = place.value;
  const screens = screensHere();
  const { view, View, tab } = screens.find(({ view }) => view === textIn("view")) ?? (screens[0] as Screen);
  useEffect(() => scrollTo(0, 0), [view]);
  const current = tab || view === "studies" ? view : "";
  return (
    <>
      {study && <Crumbs />}
      {study?.role !== "coder" && (
        <nav class="tabs" aria-label={study ? "Study" : "Library"}>
          {screens.map(
            ({ view, tab }) =>
              tab && (
                <a key={view} href={href({ view })} aria-current={view === current ? "page" : undefined}>
                  <tab.icon aria-hidden />
                  {tab.title}
                  {view === "import" && importsInHand.value && <span class="dot" role="img" aria-label="unfinished" />}
                </a>
              ),
          )}
          {study?.role !== "wearer" && <BackgroundWork offer={view !== "import" && view !== "activities"} />}
        </nav>
      )}
      <main class="page stack loose" data-view={view}>
        {view === "import" && <PictureOffer />}
        {study?.role === "wearer" && wearer && <Release study={study} wearer={wearer} />}
        <View />
      </main>
    </>
  );
}

/** Follows the imports and the index, for those who may import. */
function BackgroundWork({ offer }: { offer: boolean }) {
  useImports();
  useIndexing();
  return <IndexingStatus offer={offer} />;
}

function Crumbs() {
  const { study, wearer } = place.value;
  const step = <ChevronRight aria-hidden />;
  return (
    <nav class="crumbs" aria-label="Where you are">
      {visitor.value?.account && (
        <>
          <a href={href({ in: 0, view: "studies" })}>Studies</a>
          {step}
        </>
      )}
      {wearer && study?.role !== "wearer" ? (
        <a class="truncate" href={href({ in: study?.id })}>
          {study?.name}
        </a>
      ) : (
        <strong class="truncate">{study?.name}</strong>
      )}
      {wearer && (
        <>
          {step}
          <strong class="truncate">{wearer.code}</strong>
        </>
      )}
      {study?.obscured && <span class="badge">This study shows you blurred pictures</span>}
    </nav>
  );
}

function Outside() {
  return (
    <Empty
      icon={DoorClosed}
      title="This is not open to you"
      text="You may have finished this day or left the study, or its wearer may have withdrawn."
    >
      <a class="button" data-kind="primary" href={href({ in: 0, view: "studies" })}>
        Your studies
      </a>
    </Empty>
  );
}
