import type { DayView } from "../types";
import type { Desk } from "./desk";

/** What each of a day's dialogs is given. */
export interface PanelProps {
  desk: Desk;
  view: DayView;
  onClose: () => void;
}
