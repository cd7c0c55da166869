import "./score.css";
import { Gauge, Lightbulb, TrendingDown, TrendingUp, Video } from "lucide-preact";
import { useState } from "preact/hooks";
import { SendModel } from "../../classroom/teacher/Roster";
import type { Quality } from "../../engine/types";
import { Bars, Button, Confusion, Empty, percent } from "../../ui";
import { UnusualSettings } from "../AnswerSettings";
import { useSession } from "../context";
import { record } from "../teach/actions";
import { ClipsDialog } from "./ClipsDialog";

const unseen = { person: "people", take: "takes", all: "takes" };

/** How good the model is on what it has not seen, where it goes wrong, and what would help. */
export function ScoreView() {
  const { state, colour, place } = useSession();
  const { quality, training, measuring, room, project } = state;
  const [cell, setCell] = useState<{ truth: number; answer: number }>();
  if (!quality) {
    return (
      <Empty
        icon={Gauge}
        title={measuring ? "Testing the model…" : "No score yet"}
        text={
          project.none
            ? "A fair test hides whole videos from the model and then asks about them, so label a second video under Files."
            : project.words
              ? "Only takes can show how right words are. With at least two activities, record a take of one, and it is tested at once."
              : "A fair test hides whole takes from the model and then asks about them, so it needs two takes of each activity."
        }
      />
    );
  }
  // The matrix lists the activities as the rest of the page does, those that were tested first.
  const untested = (index: number) => Number(!quality.confusion[index]?.some(Boolean));
  const rows = quality.labels
    .map((name, index) => ({ name, colour: colour(name), index }))
    .sort((a, b) => untested(a.index) - untested(b.index) || place(a.name) - place(b.name));
  return (
    <div class="stack loose" aria-busy={training}>
      <UnusualSettings note="These scores are measured with the usual settings." />
      {quality.heldOut === "all" ? <WordsHeadline quality={quality} /> : <Headline quality={quality} />}
      <div class="score-detail">
        <section class="stack tight">
          <h3>What gets mixed up</h3>
          <p class="small muted">Each number counts moments that were tested. Choose one to watch them.</p>
          <Confusion
            activities={rows}
            counts={rows.map((truth) => rows.map((answer) => quality.confusion[truth.index]?.[answer.index] ?? 0))}
            onOpen={(truth, answer) => setCell({ truth: rows[truth]?.index ?? 0, answer: rows[answer]?.index ?? 0 })}
          />
        </section>
        <div class="stack loose">
          <Advice advice={quality.advice} />
          {/* In a room this view is projected, so it names no pupil. */}
          {room && (
            <div>
              <SendModel room={room} />
            </div>
          )}
          {!room && quality.people.length > 1 && (
            <section class="stack small">
              <h3>On each person, when unseen</h3>
              <Bars
                label="Score on each person"
                bars={quality.people.map(({ name, accuracy }) => ({
                  label: name,
                  share: accuracy,
                  colour: "var(--accent)",
                }))}
              />
            </section>
          )}
        </div>
      </div>
      {cell && <ClipsDialog quality={quality} {...cell} onClose={() => setCell(undefined)} />}
    </div>
  );
}

function WordsHeadline({ quality }: { quality: Quality }) {
  return (
    <div class="scores">
      <section class="score" data-fair aria-label="Fair score">
        <h2 class="score-figure figures">{percent(quality.accuracy)}</h2>
        <p class="field-label">right from words alone</p>
        <Before quality={quality} />
      </section>
      <p class="small muted scores-reason">
        <strong>What is tested?</strong> A model that has only the activities’ words is asked about your takes. The live
        model has learnt from those takes too, so it cannot be tested on them fairly.
      </p>
    </div>
  );
}

function Before({ quality: { accuracy, before } }: { quality: Quality }) {
  if (before === null) return null;
  const Trend = accuracy < before ? TrendingDown : TrendingUp;
  return (
    <p class="small muted score-before">
      {percent(before) !== percent(accuracy) && <Trend aria-hidden />}
      {percent(before)} before the last change
    </p>
  );
}

function Headline({ quality }: { quality: Quality }) {
  const { accuracy, chance, heldOut, wordsAlone } = quality;
  const what = quality.alongTime && heldOut === "take" ? "videos" : unseen[heldOut];
  return (
    <div class="scores">
      <section class="score" data-fair aria-label="Fair score">
        <h2 class="score-figure figures">{percent(accuracy)}</h2>
        <p class="field-label">right on {what} it has not seen</p>
        <p class="small muted">Guessing the commonest gets {percent(chance)}</p>
        {typeof wordsAlone === "number" && <p class="small muted">Words alone would get {percent(wordsAlone)}</p>}
        <Before quality={quality} />
      </section>
      {quality.alongTime ? (
        <p class="small muted scores-reason">
          <strong>What is tested?</strong> Each video is cut into episodes by a model that has not seen{" "}
          {heldOut === "person" ? "its performer" : "it"}, and every moment that you labelled counts.
        </p>
      ) : (
        <RandomSplit quality={quality} />
      )}
    </div>
  );
}

function RandomSplit({ quality: { random, heldOut } }: { quality: Quality }) {
  return (
    <>
      <section class="score" aria-label="Flattering score">
        <h2 class="score-figure figures">{percent(random)}</h2>
        <p class="field-label">on a random split</p>
        <p class="small muted">The flattering way to test</p>
      </section>
      <p class="small muted scores-reason">
        <strong>Why two scores?</strong> Moments of one take are near copies. A random split tests on moments whose
        neighbours were taught, which is like seeing the answers. The first score hides whole {unseen[heldOut]}, so
        trust that one.
      </p>
    </>
  );
}

function Advice({ advice }: { advice: Quality["advice"] }) {
  const session = useSession();
  if (advice.length === 0) return null;
  return (
    <section class="stack">
      <h3>What to record next</h3>
      <ul class="stack advice" aria-label="What to record next">
        {advice.map(({ activity, text }) => (
          <li key={text}>
            <Lightbulb aria-hidden />
            <div class="grow small">
              <p>{text}</p>
              {activity && (
                <Button kind="soft" size="small" icon={Video} onClick={() => record(session, [activity])}>
                  Record it
                </Button>
              )}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
