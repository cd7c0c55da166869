import "./why.css";
import { useState } from "preact/hooks";
import type { Live, Why } from "../../engine/types";
import { ActivityName, noneOfThese, percent } from "../../ui";
import { StreamChoice, streamTitles, UnusualSettings } from "../AnswerSettings";
import { useSession } from "../context";
import { Picture } from "../Picture";
import { Thumbnail } from "../teach/Flipbook";
import { NotExplained, overRegion, pictureOf, useExplained } from "./explaining";
import { Matches } from "./Matches";

/** Formats a share of the score with its sign, such as "+0.25". */
function signed(value: number): string {
  return `${value < -0.005 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
}

/** Returns the attributes that colour a share by its sign, and by its size beside the largest. */
function tinted(value: number, largest: number, style?: object) {
  return { "data-against": value < 0 || undefined, style: { ...style, "--size": Math.abs(value) / largest } };
}

/** Shows how much each stream, region and part of the window gave to an activity's score. */
export function WhyView() {
  const { state } = useSession();
  const [asked, setAsked] = useState("");
  const labels = state.model?.labels ?? [];
  const { explained, inexplicable, holdButton } = useExplained(labels.includes(asked) ? asked : undefined);
  if (!explained) {
    return (
      <NotExplained
        inexplicable={inexplicable}
        promise="Here you’ll see which parts of the picture led to each answer."
      />
    );
  }

  const { live, why } = explained;
  return (
    <div class="stack loose">
      <UnusualSettings without="streams" />
      <div class="row spread">
        <div>
          <h2>Why “{why.label}”?</h2>
          <p class="small muted">The live answer is “{live.reading?.label ?? noneOfThese}”.</p>
        </div>
        <div class="row tight">
          <select
            class="compact"
            aria-label="Activity to explain"
            value={asked}
            onChange={({ currentTarget }) => setAsked(currentTarget.value)}
          >
            <option value="">Likeliest</option>
            {labels.map((label) => (
              <option key={label}>{label}</option>
            ))}
          </select>
          <StreamChoice />
          {holdButton}
        </div>
      </div>
      {why.streams.length > 0 ? (
        <>
          <Shares live={live} why={why} />
          <Matches matches={why.matches.slice(0, 1)} />
        </>
      ) : (
        <div class="why">
          <div class="why-frame">
            <Picture blob={live.frame} alt="The latest frame" />
          </div>
          <Matches matches={why.matches} />
          {why.nearest && <Nearest nearest={why.nearest} />}
        </div>
      )}
    </div>
  );
}

function Shares({ live, why }: { live: Live; why: Why }) {
  return (
    <>
      <div class="why">
        {why.streams.map((shares) => (
          <StreamShares key={shares.stream} why={why} shares={shares} picture={pictureOf(live, shares.stream)} />
        ))}
        <Nearest nearest={why.nearest} />
      </div>
      <div class="row spread why-foot">
        <Sum why={why} />
        <p class="small muted why-key">
          <span class="dot" /> counts for it <span class="dot" data-against /> counts against
        </p>
      </div>
    </>
  );
}

function StreamShares({ why, shares, picture }: { why: Why; shares: Why["streams"][number]; picture: Blob | null }) {
  const { streams, words } = useSession().state.project;
  // The network of words describes the picture only as a whole.
  const regions = words && shares.stream === "appearance" ? why.regions.slice(0, 1) : why.regions;
  const used = streams === "both" || streams === shares.stream;
  const largest = (kind: "regions" | "parts") =>
    Math.max(0.01, ...why.streams.flatMap((stream) => stream[kind]).map(Math.abs));
  return (
    <section class="stack why-stream" aria-label={streamTitles[shares.stream]} data-unused={!used || undefined}>
      <h3 class="row spread">
        {streamTitles[shares.stream]} <span class="figures">{used ? signed(shares.value) : "not used"}</span>
      </h3>
      <div class="regions">
        <Picture blob={picture} alt="" />
        {regions.map((region, index) => {
          const value = shares.regions[index] ?? 0;
          return (
            <div
              key={region.name}
              class="region"
              data-region={region.name}
              {...tinted(value, largest("regions"), overRegion(region))}
            >
              <span class="region-share figures">
                <span class={region.name === "whole" ? undefined : "unseen"}>{region.name} </span>
                {signed(value)}
              </span>
            </div>
          );
        })}
      </div>
      <ul class="parts small" aria-label="By part of the window">
        {why.parts.map((part, index) => (
          <li key={part} {...tinted(shares.parts[index] ?? 0, largest("parts"))}>
            <span class="muted truncate">{part}</span>
            <span class="part-bar" />
            <span class="figures">{signed(shares.parts[index] ?? 0)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Nearest({ nearest }: { nearest: Why["nearest"] }) {
  const { state, colour, nameOf } = useSession();
  const take = state.project.takes.find(({ id }) => id === nearest?.take);
  const name = nameOf(take?.activity);
  return (
    <section class="stack why-nearest" aria-label="Nearest example">
      <h3>Nearest example</h3>
      {nearest && take && name ? (
        <>
          <Thumbnail take={take} time={(nearest.start + nearest.end) / 2} />
          <p class="small">
            <ActivityName name={name} colour={colour(name)} />
            <br />
            <span class="muted">
              {percent(nearest.similarity)} alike{take.performer && `, by ${take.performer}`}
            </span>
          </p>
        </>
      ) : (
        <p class="small muted">This model came without the takes that taught it.</p>
      )}
    </section>
  );
}

function Sum({ why }: { why: Why }) {
  const terms = [
    ...why.streams.map(({ stream, value }) => ({ title: streamTitles[stream], value })),
    { title: "Score", value: why.score },
  ];
  return (
    <ul class="sum" aria-label="How the score adds up">
      {terms.map(({ title, value }) => (
        <li key={title}>
          <span class="small muted">{title}</span> <strong class="figures">{signed(value)}</strong>
        </li>
      ))}
    </ul>
  );
}
