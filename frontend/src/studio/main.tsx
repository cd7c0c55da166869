import { Engine } from "../engine/client";
import { mount } from "../ui";
import { Running } from "./Running";
import { Studio } from "./Studio";
import { keepViewInHash } from "./view";

keepViewInHash();
mount(
  <Running engine={new Engine()} page="studio">
    <Studio />
  </Running>,
);
