import { Header, mount } from "../ui";

mount(<Header page="studio" />);
