import { Engine } from "../engine/client";
import { mount } from "../ui";
import { Studio } from "./Studio";
import { keepViewInHash } from "./view";

keepViewInHash();
mount(<Studio engine={new Engine()} />);
