import "./how.css";
import { TextCursorInput } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Why } from "../../engine/types";
import { duration } from "../../ui";
import { streamTitles, UnusualSettings } from "../AnswerSettings";
import { useSession } from "../context";
import { Scores } from "../live/Reading";
import { Picture } from "../Picture";
import { NotExplained, overRegion, pictureOf, useExplained } from "./explaining";

/** Follows the live frame through flow, regions and pooling to the scores. */
export function HowView() {
  const { state, network } = useSession();
  const { explained, inexplicable, holdButton } = useExplained();
  if (!explained) {
    return (
      <NotExplained
        inexplicable={inexplicable}
        promise="Here you’ll follow one live frame, step by step, to its answer."
      />
    );
  }

  const { live, why } = explained;
  const { words } = state.project;
  const streams = why.activations.map(({ stream, samples }) => {
    const weakest = Math.min(...samples.flat());
    const range = Math.max(...samples.flat()) - weakest || 1;
    return { stream, samples: samples.map((regions) => regions.map((value) => (value - weakest) / range)) };
  });
  return (
    <div class="stack loose">
      <UnusualSettings />
      <div class="row spread">
        <h2>From a frame to an answer</h2>
        {holdButton}
      </div>
      <ol class="steps">
        <Step title="Frame" text="A few times a second, the picture is squeezed into a small square.">
          <Picture blob={live.frame} alt="The latest frame" />
        </Step>
        {words && (
          <Step
            title="Meaning"
            text={`${network} turns the picture into 768 numbers. It has learnt to give a caption numbers like those of its picture.`}
          >
            <div class="step-words">
              <TextCursorInput aria-hidden />
              <q dir="auto">{why.matches[0]?.descriptions[0] ?? why.label}</q>
            </div>
          </Step>
        )}
        {(streams.length > 0 || !words) && (
          <>
            <Step title="Flow" text="The next frame shows what moved. Hue is direction; white is still.">
              <div class="regions">
                <Picture blob={live.flow} alt="Its flow picture" />
                <span class="flow-wheel" />
              </div>
            </Step>
            <Step
              wide={!words}
              title="Regions"
              text={`${words ? "A second network" : network}, trained on everyday photos, describes ${words ? "the flow" : "each picture"} whole, at its centre and in four corners. Stronger colour is a stronger response.`}
            >
              <div class="pair">
                {streams.map(({ stream, samples }) => (
                  <div key={stream} class="regions">
                    <Picture blob={pictureOf(live, stream)} alt={`Regions of the ${stream} picture`} />
                    {why.regions.map((region, index) => (
                      <div
                        key={region.name}
                        class="region"
                        style={{ ...overRegion(region), "--size": samples.at(-1)?.[index] ?? 0 }}
                      />
                    ))}
                  </div>
                ))}
              </div>
            </Step>
            <Step
              wide
              title="Pooling"
              text={`The samples of the last ${duration(state.model?.window ?? 0)} become one vector: the mean of each half, and the strongest of all. So “up, then down” differs from “down, then up”.`}
            >
              <div class="pair">
                {streams.map((activations) => (
                  <Window key={activations.stream} why={why} activations={activations} />
                ))}
              </div>
            </Step>
          </>
        )}
        <Step
          wide
          title="Scores"
          text={
            words
              ? "The closer an activity’s words lie to the picture, the higher its chance. Takes correct that, and their motion tells apart the activities that have some."
              : "Each activity has a weight for every number in that vector, learnt from your takes. The weighted sums become these chances."
          }
        >
          <div class="step-scores">
            <Scores reading={live.reading} />
          </div>
        </Step>
      </ol>
    </div>
  );
}

function Step(props: { title: string; text: string; wide?: boolean; children: ComponentChildren }) {
  return (
    <li data-wide={props.wide || undefined}>
      <h3 class="numbered">{props.title}</h3>
      {props.children}
      <p class="small muted">{props.text}</p>
    </li>
  );
}

/** A window as a grid, with a column for each sample and a row for each region, over the parts that pool it. */
function Window({ why, activations: { stream, samples } }: { why: Why; activations: Why["activations"][number] }) {
  return (
    <div class="window" role="img" aria-label={`${streamTitles[stream]} in each sample of the window`}>
      <strong>{streamTitles[stream]}</strong>
      <div class="window-grid" style={{ "--rows": why.regions.length }}>
        {samples.flat().map((size, cell) => (
          <span key={cell} style={{ "--size": size }} />
        ))}
      </div>
      <span class="window-part">first half</span>
      <span class="window-part">second half</span>
      <span class="window-part">strongest of all</span>
    </div>
  );
}
