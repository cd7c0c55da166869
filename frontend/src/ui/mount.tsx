import "@fontsource-variable/figtree";
import "./tokens.css";
import "./base.css";
import "./controls.css";
import "./overlays.css";
import "./charts.css";
import "./header.css";
import { type ComponentChild, render } from "preact";
import { Questions } from "./confirm";
import { Toasts } from "./toast";
import { WeightsQuestion } from "./weights/Prompt";

/** Shows a page, with the styles and the places for toasts and questions that every page has. */
export function mount(page: ComponentChild): void {
  render(
    <>
      {page}
      <Questions />
      <WeightsQuestion />
      <Toasts />
    </>,
    document.body.appendChild(document.createElement("div")),
  );
}
