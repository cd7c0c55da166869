import { signal } from "@preact/signals";
import { within } from "./route";
import type * as T from "./types";

/** The server's calls, by the last part of their address. */
interface Calls {
  visitor(): T.Visitor;
  "sign-in"(credentials: { name: string; password: string }): null;
  "sign-out"(): null;
  "follow-link"(token: string): null;
  claim(credentials: { name: string; password: string }): null;
  "rename-account"(name: string): null;
  "change-password"(passwords: { old: string; new: string }): null;
  "delete-account"(deletion: { account: number; password: string }): null;
  accounts(): T.Account[];
  invite(): string;

  calendar(): T.Entry[];
  timeline(day: T.Day): T.DayView;
  events(day: T.Day): T.DayView;
  propose(day: T.Day): T.DayView;
  compare(day: T.Day): T.Comparison[];
  share(share: { date: string; guest: string; access: string; obscured: boolean }): null;
  "set-clock"(clock: { recording: number; zone: string; correction: number }): T.Recording;
  deletion(footage: { moment: number } | (T.Span & { recording: number })): T.Portion[];
  "delete-moment"(moment: number): null;
  "delete-span"(deletion: T.Span & { recording: number }): null;

  overview(period: T.Period): T.Overview;
  clips(): T.Clip[];
  "preview-clocks"(retiming: T.Retiming): T.Move[];
  "set-clocks"(moves: T.Move[]): null;
  favourites(): T.Favourite[];
  "set-favourite"(choice: { moment: number; favourite: boolean }): null;
  "preview-excerpt"(excerpt: T.Excerpt): T.ExcerptPlan;

  edit(edit: T.Edit): number;
  undo(edit: number): null;
  redo(edit: number): null;
  tags(): string[];
  "set-tags"(tagging: { moment: number; tags: string[] }): null;
  search(filter: T.Filter): T.Found;
  "prepare-search"(): null;

  activities(owner: number): string[];
  "add-activities"(names: string[]): null;
  "preview-rename"(rename: T.Rename): T.NameChange[];
  "rename-activity"(rename: T.Rename): number;
  "remove-activity"(name: string): null;
  "code-books"(): T.CodeBook[];
  "adopt-code-book"(codes: T.CodeBook["codes"]): null;
  descriptions(): Record<string, string[]>;
  describe(description: { activity: string; lines: string[] }): null;
  everyday(owner: number): string[];
  "set-everyday"(wanted: boolean): null;
  indexing(): T.Indexing;
  models(): T.Model[];
  "remove-model"(model: number): null;
  results(period: T.Period): T.Results;

  imports(): T.ImportReport[];
  "begin-import"(options: Partial<T.ImportOptions>): number;
  "resume-import"(id: number): null;
  "dismiss-import"(id: number): null;
  "date-import"(dating: { import: number; folder: string; date: string }): null;

  sensors(): T.Sensor[];
  traces(span: T.Span): T.Trace[];
  "shift-sensor"(shifting: { sensor: number; shift: number }): null;
  "remove-sensor"(sensor: number): null;

  studies(): T.Study[];
  "add-study"(rules: Partial<T.StudyRules>): number;
  "set-rules"(rules: T.StudyRules): null;
  "delete-study"(password: string): null;
  members(): T.Member[];
  "set-member"(member: { name: string; role: T.Role | ""; wearer?: number; obscured?: boolean }): null;
  log(filter: T.LogFilter): T.LogEntry[];
  "preview-wearers"(codes: string[]): T.Enrolment[];
  "add-wearer"(code: string): number;
  "rename-wearer"(code: string): null;
  "hand-over"(): null;
  release(files: number): null;
  "preview-withdrawal"(): T.Receipt;
  withdraw(password: string): T.Receipt;
  receipts(): T.Receipt[];
  deal(deal: T.Deal): T.Dealt;
  "take-back"(coder: number): null;
  queue(): T.Queue;
  finish(day: T.Day): null;
  reopen(day: T.Reopening): null;
  progress(): T.DayProgress[];
  disputes(): T.Disputes;
  reliability(level: number): T.Pairing[];
  "study-results"(level: number): T.StudyResults;
}

/** The routes that take a file, and their answers. */
interface Receivers {
  [upload: `upload/${number}`]: null;
  "import-labels": T.LabelsImported;
  "import-model": null;
  "import-sensor": T.Sensor;
  "read-code-book": T.CodeBook;
}

/** A call's input, and then the study or wearer that it is for, if not the route's. */
type Arguments<Given extends unknown[]> = Given extends []
  ? [input?: null, place?: number]
  : [input: Given[0], place?: number];

const obscuredKey = "egolens-obscured";

/** Whether the user has asked for blurred pictures, as when others can see the screen. It lasts as long as the tab. */
export const obscured = signal(sessionStorage.getItem(obscuredKey) === "true");
obscured.subscribe((value) => sessionStorage.setItem(obscuredKey, String(value)));

/** Whether the route's study shows the user only blurred pictures. Their addresses change too, or the sharp ones would stay on show. */
export const blurImposed = signal(false);

function addressFor(route: string, query: Record<string, string> = {}, place = within.peek()): string {
  const search = String(new URLSearchParams({ ...query, ...(place ? { in: String(place) } : {}) }));
  return `api/library/${route}${search && "?"}${search}`;
}

/** Returns the address of a route that gives pictures. */
const pictureAddress = (route: string, query: Record<string, string> = {}) =>
  addressFor(route, obscured.value || blurImposed.value ? { ...query, obscured: "" } : query, 0);

/** Who is at the page. It is undefined until the server has said. */
export const visitor = signal<T.Visitor>();

/** The server's refusal. Status 0 means that it could not be reached. */
export class Refusal extends Error {
  /** The labels that a conflicting edit would overwrite. */
  readonly theirs?: T.DayEvent[];

  constructor(
    readonly status: number,
    answer?: { error?: string; theirs?: T.DayEvent[] },
  ) {
    super(answer?.error ?? "egolens is not answering; check that it is running, then try again");
    this.theirs = answer?.theirs;
    if (status === 401) visitor.value = {};
  }
}

/** Reports whether an error says that something has been deleted, or is no longer shared. */
export const isGone = (error: unknown): boolean => error instanceof Refusal && error.status === 404;

/** Fetches an address, and throws a Refusal for anything but success. */
export async function request(address: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(address, init).catch(() => undefined);
  if (!response?.ok) throw new Refusal(response?.status ?? 0, await response?.json().catch(() => undefined));
  return response;
}

/** Sends JSON to an address. */
export function post(address: string, input: unknown, signal?: AbortSignal): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  return request(address, { method: "POST", headers, body: JSON.stringify(input), signal });
}

export async function call<Name extends keyof Calls>(
  name: Name,
  ...rest: Arguments<Parameters<Calls[Name]>>
): Promise<ReturnType<Calls[Name]>> {
  const [input, place] = rest as [unknown, number?];
  return (await post(addressFor(name, {}, place), input)).json();
}

/** Sends a file. It uses XMLHttpRequest, since fetch tells nothing of an upload's progress. */
export function send<Route extends keyof Receivers>(
  route: Route,
  file: File,
  query: { name?: string; date?: string; zone?: string } = {},
  onSent?: (bytes: number) => void,
): Promise<Receivers[Route]> {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open("POST", addressFor(route, { name: file.name, ...query }));
    xhr.responseType = "json";
    xhr.upload.onprogress = ({ loaded }) => onSent?.(loaded);
    // A browser that is refused while it still sends may not read the answer, so a full disk can look like this too.
    const error = `${file.name}: the upload broke off; check the file, that egolens is running, and its free space`;
    xhr.onloadend = () =>
      xhr.status === 200 ? resolve(xhr.response) : reject(new Refusal(xhr.status, xhr.response ?? { error }));
    xhr.send(file);
  });
}

export const addressOf = {
  thumbnail: (moment: number) => pictureAddress(`thumbnails/${moment}`),
  picture: (moment: number) => pictureAddress(`pictures/${moment}`),
  /** `erasures` changes the address, so that a player drops what it has loaded. */
  video: (video: number, erasures = 0) => pictureAddress(`videos/${video}`, { after: String(erasures) }),
  excerpt: () => pictureAddress("save-excerpt"),
  model: (model: number) => addressFor(`models/${model}`),
  export: (what: Partial<T.Export>) => addressFor("export", { what: JSON.stringify(what) }),
};
