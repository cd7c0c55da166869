import { toastError } from "../../ui";
import { call, visitor } from "../api";
import { amend, desk, route } from "../route";
import type { Visitor } from "../types";

/** Follows the sign-in link in the address, if there is one, and finds out who the visitor is. */
export async function arrive(): Promise<Visitor> {
  const token = route.peek().get("link");
  if (token) {
    const following = call("follow-link", token);
    // The link that `serve` opens leads on to the Studio. The account can be claimed whenever the Library is wanted.
    if (route.peek().get("then") === "studio") {
      await following.catch(() => undefined);
      location.replace("./");
      return new Promise(() => {});
    }
    await following.catch(toastError);
    amend({ link: "" });
  }
  return identify();
}

export async function identify(): Promise<Visitor> {
  const found = await call("visitor");
  desk.value = found.desk ?? 0;
  visitor.value = found;
  return found;
}

export async function signOut(): Promise<void> {
  await call("sign-out");
  // A new page holds none of this account's pictures or labels.
  location.replace(location.pathname);
}
