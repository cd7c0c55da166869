import type { DayView } from "../types";
import type { DayEditor } from "./editor";

/** What each of a day's dialogs is given. */
export interface PanelProps {
  editor: DayEditor;
  view: DayView;
  onClose: () => void;
}
