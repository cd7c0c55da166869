import { mount } from "../ui";
import "./library.css";
import { App } from "./App";

mount(<App />);
