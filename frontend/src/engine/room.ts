/** The part of the bridge that is about other devices: rooms, and a phone as the camera. */
export interface RoomState {
  /** The teacher's side, while the open project is a room's. */
  room: Room | null;
  /** A pupil's side. */
  seat: Seat | null;
  /** Not null while the source is a phone. */
  phone: Phone | null;
}

/** Hosted is what other devices call into. */
export interface Hosted {
  code: string;
  /** Whether the server has the code. If not, `problem` says why, once a try has failed. */
  online: boolean;
  problem: string;
}

export interface Room extends Hosted {
  locked: boolean;
  /** The code has stopped working, until `renewRoom`. */
  expired: boolean;
  /** How many pupils it was opened for, and the samples a second that each would get; 0 if that is not known. */
  size: number;
  rate: number;
  /** Which model pupils are given, as against the teacher's present one. */
  sent: "none" | "older" | "current";
  /** In the order of their joining. */
  pupils: Pupil[];
}

export interface Pupil {
  id: string;
  name: string;
  status: "here" | "away" | "left";
  /** Takes that have arrived, and that are still on their way. */
  takes: number;
  owed: number;
  /** Those of `takes` that leaving erased from the pupil's device, so that they cannot be sent again. */
  stranded: number;
  /** How well a model that saw none of this pupil's takes names them. */
  score: number | null;
  hasModel: boolean;
}

export interface Seat {
  code: string;
  name: string;
  /** "waiting": the teacher cannot be reached. "refused": removed, or the code has expired. */
  status: "joining" | "in" | "waiting" | "refused" | "closed";
  /** Why the pupil waits or is refused, or why the teacher does not take a take, or "". */
  message: string;
  /** By take: false once it is handed in, and true once the teacher's browser has stored it. */
  handed: Record<string, boolean>;
  /** The class's model, once it has arrived. It is in use while `Model.origin` is "imported". */
  model: { id: string; score: number | null; classScore: number | null } | null;
}

export interface Phone extends Hosted {
  connected: boolean;
}

export interface RoomCommands {
  /** Opens a new project with the open one's activities, on a backbone that can serve this many. */
  openRoom(args: { pupils: number }): void;
  lockRoom(args: { locked: boolean }): void;
  renewRoom(): void;
  /** Erases the pupil's takes too. */
  removePupil(args: { id: string }): void;
  sendModel(): void;
  /** Erases every nickname, every take handed in, and the models made from them. */
  closeRoom(): void;

  /** Erases the project of any earlier room. */
  joinRoom(args: { code: string; name: string }): void;
  /** Hands in every take so far. Deleting one takes it back. */
  handIn(): void;
  chooseModel(args: { class: boolean }): void;
  /** Erases the room's project from this browser. */
  leaveRoom(): void;

  usePhone(): void;
}
