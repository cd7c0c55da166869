import { execFile } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import { type AddressInfo, connect } from "node:net";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { freePort } from "../support/drivers";
import { expect } from "../support/harness";
import { Server } from "../support/server";
import { host, openRoom, scan, test } from "./school";

const prefix = "/apps/egolens";

/** Starts a TLS proxy that offers a port of loopback under the prefix, which it strips, and nothing outside it. */
async function startProxy(port: number) {
  const made = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=proxy -keyout -";
  const { stdout: pem } = await promisify(execFile)("openssl", made.split(" "));
  const strays: string[] = [];
  const inside = (path = "") => {
    if (!path.startsWith(`${prefix}/`)) strays.push(path);
    return path.slice(prefix.length) || "/";
  };
  const proxy = createServer({ cert: pem, key: pem }, (asked, answer) => {
    const { method, headers } = asked;
    const upstream = request({ host: "127.0.0.1", port, method, headers, path: inside(asked.url) }, (reply) => {
      pipeline(reply, answer.writeHead(reply.statusCode ?? 502, reply.headers), () => {});
    });
    asked.pipe(upstream).on("error", () => answer.destroy());
  });
  proxy.on("upgrade", ({ url, headers }, socket) => {
    const upstream = connect(port, "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${inside(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(socket, upstream, socket, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return { proxy, strays, root: `https://${host}:${(proxy.address() as AddressInfo).port}${prefix}/` };
}

test("a room, a phone and the check work behind a TLS proxy, under a sub-path", async ({ school }) => {
  const port = await freePort();
  const { proxy, strays, root } = await startProxy(port);
  const server = await Server.launch("--public-url", root, "--listen", `127.0.0.1:${port}`);
  try {
    await expect.poll(() => server.output).toContain("sign in once");
    const teacher = await school.device(`${root}#room`, { viewport: { width: 1360, height: 860 } });
    await expect(teacher.alert).toContainText("sign in");
    await teacher.page.goto(/with this link: (\S+)/.exec(server.output)?.[1] ?? "");
    await expect(teacher.button("Open my Library")).toBeVisible();
    await teacher.page.getByRole("link", { name: "Studio" }).click();

    const link = await openRoom(teacher, ["waving"]);
    expect(link).toMatch(`${root}join#`);
    const ann = await school.pupil(link, "Ann");
    await ann.button("Turn on the camera").click();
    await expect(ann.page.getByRole("img", { name: "Flow picture" })).toBeVisible();
    await ann.page.close();
    await expect(teacher.page.getByRole("listitem", { name: "Ann" })).toBeVisible();

    await teacher.button("Check a device").click();
    const phone = await school.device(await scan(teacher, "The check’s link"));
    await expect(teacher.dialog).toContainText("ready for the lesson");
    await teacher.button("Close", teacher.dialog).click();

    await teacher.show("Live");
    await teacher.button("Use a phone").click();
    await phone.page.goto(await scan(teacher, "The phone’s link"));
    await expect(teacher.page.getByRole("img", { name: "Flow picture" })).toBeVisible();
    expect(strays).toEqual([]);
  } finally {
    await server.close();
    proxy.close().closeAllConnections();
  }
});
