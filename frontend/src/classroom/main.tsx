import { mount } from "../ui";
import { purpose } from "./links";

// Each purpose loads only its own code, so a phone that lends its camera fetches no engine.
const pages = {
  room: () => import("./pupil/PupilPage").then(({ PupilPage }) => PupilPage),
  camera: () => import("./device/CameraPage").then(({ CameraPage }) => CameraPage),
  check: () => import("./device/CheckPage").then(({ CheckPage }) => CheckPage),
};

addEventListener("hashchange", () => location.reload());
const { kind, code } = purpose();
void pages[kind]().then((Page) => mount(<Page code={code} />));
