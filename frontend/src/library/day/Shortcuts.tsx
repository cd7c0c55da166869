import { Dialog } from "../../ui";
import { place } from "../study/place";
import type { PanelProps } from "./panel";

const groups = {
  Move: [
    ["↓ ↑", "Next or previous event"],
    ["→ ←", "Next or previous picture"],
    ["Shift", "With an arrow or a click: select a range"],
    ["I O", "Start or end a range here"],
    ["Esc", "Drop the range"],
    ["N", "Next to check: no proposal, then the least certain"],
    ["E", "Show every picture of the event"],
    ["Space", "Enlarge, or play"],
    ["[ ]", "Previous or next day"],
    ["D", "Finish this day, and open the next"],
  ],
  Label: [
    ["1–9", "Label, and move on"],
    ["L", "Label by name, or add an activity"],
    ["A Enter", "Accept the proposal, and move on"],
    ["X", "Mark as no activity, and move on"],
    ["0", "Clear the label"],
    ["S M", "Split here, or merge with the next"],
    ["Z", "Undo; with Shift, redo"],
    ["T", "Tag the picture"],
    ["V", "Make it a favourite, or no longer"],
    ["F", "Find moments like this"],
    ["Delete", "Delete the picture or the range"],
  ],
} as const;

export function Shortcuts({ onClose }: PanelProps) {
  return (
    <Dialog title="Keys" wide onClose={onClose}>
      <div class="columns">
        {Object.entries(groups).map(([title, keys]) => (
          <section key={title} class="stack tight">
            <h3 class="eyebrow">{title}</h3>
            <dl class="shortcuts">
              {keys
                .filter(([names]) => names !== "D" || place.value.study?.role === "coder")
                .map(([names, text]) => (
                  <div key={names}>
                    <dt>
                      {names.split(" ").map((name) => (
                        <kbd key={name}>{name}</kbd>
                      ))}
                    </dt>
                    <dd>{text}</dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
