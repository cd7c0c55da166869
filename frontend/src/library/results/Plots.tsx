import * as Plot from "@observablehq/plot";
import { useEffect, useRef } from "preact/hooks";
import { activities, colourOf } from "../activities/book";
import { fullName } from "../activities/names";
import { briefStyle, dateName, minutes } from "../time";
import type { Budget } from "../types";

interface Piece {
  date: string;
  activity: string;
  source: "labelled" | "proposed";
  minutes: number;
}

const sources = ["labelled", "proposed"] as const;
/** In pixels. */
const widestBar = 72;

/** The time of each day or week, and each activity's time in them all. */
export function Plots({ budgets, weekly }: { budgets: Budget[]; weekly: boolean }) {
  const pieces = budgets.flatMap(({ date, activities }) =>
    activities.flatMap((amount) =>
      sources.map((source) => ({ date, activity: amount.activity, source, minutes: amount[source] })),
    ),
  );
  // Hours would make a few minutes of video look like nothing.
  const unit = budgets.some(({ wear }) => wear > 120)
    ? { label: "Hours", minutes: 60 }
    : { label: "Minutes", minutes: 1 };
  const length = (piece: { minutes: number }) => piece.minutes / unit.minutes;
  const fill = ({ activity, source }: Piece) =>
    source === "proposed" ? `color-mix(in srgb, ${colourOf(activity)} 40%, var(--surface))` : colourOf(activity);
  const scales = { color: { type: "identity" }, className: "plot" } as const;
  const listHeight = 46 + 42 * new Set(pieces.map(({ activity }) => activity)).size;

  const overTime = (width: number) => {
    const every = Math.ceil(budgets.length / (width / 80));
    const [marginLeft, marginRight] = [40, 20];
    const band = (width - marginLeft - marginRight) / budgets.length;
    const inset = (band - Math.min(0.8 * band, widestBar)) / 2;
    return Plot.plot({
      ...scales,
      width,
      height: Math.min(Math.max(listHeight, 300), 0.6 * Math.max(width, 500)),
      marginTop: 28,
      marginLeft,
      marginRight,
      x: {
        type: "band",
        label: null,
        tickSize: 0,
        padding: 0,
        round: false,
        ticks: budgets.map(({ date }) => date).filter((_, index) => index % every === 0),
        tickFormat: (date: string) => dateName(date, briefStyle(budgets)),
      },
      y: { label: unit.label, labelArrow: "none", grid: true, tickSize: 0, nice: true, ticks: 5 },
      marks: [
        Plot.barY(budgets, {
          x: "date",
          y: ({ wear }: Budget) => wear / unit.minutes,
          fill: "var(--line)",
          title: ({ wear }: Budget) => `${minutes(wear)} worn`,
          insetLeft: inset,
          insetRight: inset,
        }),
        Plot.barY(pieces, {
          fill,
          x: "date",
          y: length,
          title: (piece: Piece) => `${fullName(piece.activity)}: ${minutes(piece.minutes)} ${piece.source}`,
          insetLeft: inset,
          insetRight: inset,
        }),
      ],
    });
  };

  const byActivity = (width: number) =>
    Plot.plot({
      ...scales,
      width,
      height: listHeight,
      marginTop: 40,
      marginLeft: 4,
      x: { label: unit.label, labelArrow: "none", grid: true, tickSize: 0, nice: true, ticks: 4, axis: "top" },
      y: { type: "band", label: null, paddingInner: 0.6, paddingOuter: 0.3, align: 1, axis: null },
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
        Plot.barX(
          pieces,
          Plot.groupY(
            { x: "sum" },
            { fill, x: length, y: "activity", z: "source", order: "z", sort: { y: "-x", reduce: "sum" } },
          ),
        ),
      ],
    });

  return (
    <div class="columns" data-lead>
      <Figure title={weekly ? "Each week" : "Each day"} draw={overTime} />
      {pieces.length > 0 && <Figure title="Each activity" draw={byActivity} />}
    </div>
  );
}

/** A plot as wide as its place. The table beneath holds the same figures for screen readers. */
function Figure({ title, draw }: { title: string; draw: (width: number) => Element }) {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const redraw = () => place.current?.replaceChildren(draw(place.current.clientWidth));
    redraw();
    addEventListener("resize", redraw);
    return () => removeEventListener("resize", redraw);
  }, [draw, activities.value]);
  return (
    <figure class="stack tight">
      <h2>{title}</h2>
      <div ref={place} aria-hidden />
    </figure>
  );
}
