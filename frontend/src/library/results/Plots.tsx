import * as Plot from "@observablehq/plot";
import { Download } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Button, toastError } from "../../ui";
import { activities, colourOf } from "../activities/book";
import { mostListed, plainColours, totalsOf } from "../activities/Legend";
import { fullName } from "../activities/names";
import { minutes } from "../time";
import type { Budget } from "../types";
import type { Bars } from "./Charts";
import { type Key, savePlot } from "./picture";
import { unitFor } from "./unit";

/** A part of a bar. */
interface Piece {
  date: string;
  activity: string;
  proposed: boolean;
  minutes: number;
  colour: string;
  title: string;
}

/** In pixels. */
const widestBar = 72;

const scales = { color: { type: "identity" }, className: "plot" } as const;
/** Bars are drawn twice: in their colours, and then with stripes over what is proposed. */
const fills = [({ colour }: Piece) => colour, ({ proposed }: Piece) => (proposed ? "url(#stripes)" : "transparent")];

function piecesOf(date: string, activity: string, labelled: number, proposed: number): Piece[] {
  const piece = (time: number, proposed: boolean) => {
    const title = `${fullName(activity)}: ${minutes(time)} ${proposed ? "proposed" : "labelled"}`;
    return time > 0 ? [{ date, activity, proposed, minutes: time, colour: colourOf(activity), title }] : [];
  };
  return [...piece(labelled, false), ...piece(proposed, true)];
}

/** Lists the pieces of a day's bar from the bottom up: the activities in an order, then the time that has none. */
function stackOf({ date, activities, unlabelled, dark, covered }: Budget, order: string[]): Piece[] {
  const plain = (name: string, time: number, colour: string) => ({
    date,
    activity: "",
    proposed: false,
    minutes: time,
    colour,
    title: `${name}: ${minutes(time)}`,
  });
  return [
    ...activities
      .toSorted((a, b) => order.indexOf(a.activity) - order.indexOf(b.activity))
      .flatMap(({ activity, labelled, proposed }) => piecesOf(date, activity, labelled, proposed)),
    plain("Unlabelled", unlabelled, plainColours.unlabelled),
    plain("Dark or covered", dark + covered, plainColours.unseen),
  ];
}

interface Props extends Bars {
  /** Gives every activity a bar of its own, and not only the longest. */
  all: boolean;
  /** The one activity that the days show, or "" for all. */
  only: string;
}

/** The time of each day or week, and each activity's time in them all. */
export function Plots({ budgets, each, nameOf, averaged, all, only }: Props) {
  const totals = totalsOf(budgets, averaged);
  const order = totals.map(([activity]) => activity);
  const longest = all ? order : order.slice(0, mostListed);
  const listHeight = 46 + 42 * longest.length;

  const overTime = (width: number) => {
    const stacks = budgets.map((budget) => stackOf(budget, order).filter(({ activity }) => !only || activity === only));
    const unit = unitFor(Math.max(...stacks.map((stack) => stack.reduce((sum, piece) => sum + piece.minutes, 0))));
    const tickWidth = 20 + 6 * Math.max(...budgets.map(({ date }) => nameOf(date).length));
    const every = Math.ceil(budgets.length / (width / tickWidth));
    const [marginLeft, marginRight] = [40, 20];
    const band = (width - marginLeft - marginRight) / budgets.length;
    const inset = (band - Math.min(0.8 * band, widestBar)) / 2;
    return Plot.plot({
      ...scales,
      width,
      height: Math.min(Math.max(listHeight, 300), 0.55 * Math.max(width, 550)),
      marginTop: 28,
      marginLeft,
      marginRight,
      x: {
        type: "band",
        domain: budgets.map(({ date }) => date),
        label: null,
        tickSize: 0,
        padding: 0,
        round: false,
        ticks: budgets.map(({ date }) => date).filter((_, index) => index % every === 0),
        tickFormat: nameOf,
      },
      y: { label: unit.label, labelArrow: "none", grid: true, tickSize: 0, nice: true, ticks: 5 },
      marks: fills.map((fill) =>
        Plot.barY(stacks.flat(), {
          fill,
          x: "date",
          y: (piece: Piece) => piece.minutes / unit.minutes,
          title: "title",
          insetLeft: inset,
          insetRight: inset,
          insetTop: 0.5,
        }),
      ),
    });
  };

  const byActivity = (width: number) => {
    const unit = unitFor(totals[0]?.[1] ?? 0);
    const amounts = Map.groupBy(
      budgets.flatMap(({ activities }) => activities),
      ({ activity }) => activity,
    );
    const pieces = longest.flatMap((activity) => {
      const total = (source: "labelled" | "proposed") =>
        (amounts.get(activity)?.reduce((sum, amount) => sum + amount[source], 0) ?? 0) /
        (averaged ? budgets.length : 1);
      return piecesOf("", activity, total("labelled"), total("proposed"));
    });
    return Plot.plot({
      ...scales,
      width,
      height: listHeight,
      marginTop: 40,
      marginLeft: 4,
      x: { label: unit.label, labelArrow: "none", grid: true, tickSize: 0, nice: true, ticks: 4, axis: "top" },
      y: { type: "band", domain: longest, label: null, paddingInner: 0.6, paddingOuter: 0.3, align: 1, axis: null },
      marks: [
        // A name stands above its bar, where there is room for all of its levels.
        Plot.axisY({
          tickSize: 0,
          tickPadding: 0,
          tickFormat: fullName,
          textAnchor: "start",
          dx: 4,
          dy: -18,
          fill: "var(--ink)",
          lineWidth: width / 13,
          textOverflow: "ellipsis-middle",
        }),
        ...fills.map((fill) =>
          Plot.barX(pieces, { fill, x: (piece: Piece) => piece.minutes / unit.minutes, y: "activity", title: "title" }),
        ),
      ],
    });
  };

  const isProposed = budgets.some(({ activities }) => activities.some(({ proposed }) => proposed > 0));
  const stripes = isProposed ? [{ name: "Only proposed", colour: "url(#stripes)" }] : [];
  const keys = [
    ...(only ? [only] : order).map((activity) => ({ name: fullName(activity), colour: colourOf(activity) })),
    ...(!only && budgets.some(({ unlabelled }) => unlabelled > 0)
      ? [{ name: "Unlabelled", colour: plainColours.unlabelled }]
      : []),
    ...(!only && budgets.some(({ dark, covered }) => dark + covered > 0)
      ? [{ name: "Dark or covered", colour: plainColours.unseen }]
      : []),
    ...stripes,
  ];
  const listed = order.length > longest.length ? `The ${longest.length} longest activities` : "Each activity";
  return (
    <div class="columns" data-lead>
      <Figure title={only ? `${each}: ${fullName(only)}` : each} draw={overTime} keys={keys} />
      {order.length > 0 && (
        <Figure title={averaged ? `${listed}, on average` : listed} draw={byActivity} keys={stripes} />
      )}
      <svg class="unseen" aria-hidden="true">
        <pattern id="stripes" width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width={1.5} height={6} style={{ fill: "var(--stripe)" }} />
        </pattern>
      </svg>
    </div>
  );
}

/** A plot as wide as its place. The table beneath holds the same figures for screen readers. */
function Figure({ title, draw, keys }: { title: string; draw: (width: number) => Element; keys: Key[] }) {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const redraw = () => place.current?.replaceChildren(draw(place.current.clientWidth));
    redraw();
    addEventListener("resize", redraw);
    return () => removeEventListener("resize", redraw);
  }, [draw, activities.value]);
  return (
    <figure class="stack tight">
      <div class="row tight">
        <h2 class="grow">{title}</h2>
        {(["svg", "png"] as const).map((format) => (
          <Button
            key={format}
            kind="quiet"
            size="small"
            icon={Download}
            title={`Download “${title}”`}
            onClick={() => savePlot(title, draw, keys, format).catch(toastError)}
          >
            {format.toUpperCase()}
          </Button>
        ))}
      </div>
      <div ref={place} aria-hidden />
    </figure>
  );
}
