// Firefox and WebKitGTK behind one small interface: `goto`, `evaluate`, `click`, `key`, `screenshot`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folder } from "../support.mjs";

const clicking = (x, y) => [
  { type: "pointerMove", x, y },
  { type: "pointerDown", button: 0 },
  { type: "pointerUp", button: 0 },
];
const typing = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
const performing = (type, actions) => ({ actions: [{ type, id: type, actions }] });

/** The screen has no graphics card, and no sound may start before a gesture, as in a user's profile. */
const PREFERENCES = `user_pref("webgl.force-enabled", true);
user_pref("media.autoplay.default", 1);
user_pref("media.autoplay.block-webaudio", true);`;

/** Firefox, through WebDriver BiDi. */
export async function startFirefox() {
  const [port, downloads] = [await freePort(), folder()];
  const saving = `user_pref("browser.download.folderList", 2);
    user_pref("browser.download.dir", ${JSON.stringify(downloads)});`;
  const home = folder({ "profile/user.js": `${PREFERENCES}\n${saving}` });
  const args = ["--remote-debugging-port", port, "--profile", join(home, "profile"), "about:blank"];
  const env = { ...process.env, HOME: home };
  const browser = spawn(process.env.FIREFOX ?? "firefox-esr", args, { env, stdio: "ignore" });
  process.on("exit", () => browser.kill());
  browser.unref();
  const socket = await retry(async () => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
    await new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror }));
    return socket;
  });
  const waiting = [];
  socket.onmessage = ({ data }) => {
    const { id, result, error, message } = JSON.parse(data);
    waiting[id]?.(error ? Promise.reject(new Error(`${error}: ${message}`)) : result);
  };
  const send = (method, params) =>
    new Promise((done) =>
      socket.send(JSON.stringify({ id: waiting.push(done) - 1, method, params })),
    );
  const { capabilities } = await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  const act = (...what) => send("input.performActions", { context, ...performing(...what) });
  async function evaluate(code, context) {
    const expression = `JSON.stringify((${code}) ?? null)`;
    const target = { context };
    const reply = await send("script.evaluate", { expression, target, awaitPromise: false });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.text);
    return JSON.parse(reply.result.value);
  }
  return {
    version: `Firefox ${capabilities.browserVersion}`,
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    downloads,
    evaluate: (code) => evaluate(code, context),
    async evaluateInFrame(code) {
      const { contexts } = await send("browsingContext.getTree", { root: context });
      return evaluate(code, contexts[0].children[0].context);
    },
    click: (x, y) => act("pointer", clicking(x, y)),
    key: (key) => act("key", typing(key)),
    screenshot: async () =>
      Buffer.from((await send("browsingContext.captureScreenshot", { context })).data, "base64"),
    async close() {
      browser.ref();
      await Promise.all([once(browser, "exit"), browser.kill()]);
    },
  };
}

export async function until(what, check) {
  for (const end = Date.now() + 30_000; Date.now() < end; await sleep(200)) {
    if (await check()) return;
  }
  assert.fail(`it never came true that ${what}`);
}

/** Tries for a minute, while a browser starts. */
async function retry(action, tries = 300) {
  try {
    return await action();
  } catch (error) {
    if (tries === 0) throw error;
    await sleep(200);
    return retry(action, tries - 1);
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK's MiniBrowser, through classic WebDriver. */
export async function startWebKit() {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  let base = `http://127.0.0.1:${port}`;
  async function send(method, path, body) {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await retry(() => send("GET", "/status"));
  const session = await send("POST", "/session", { capabilities: {} }).catch((error) => {
    driver.kill();
    throw error;
  });
  base += `/session/${session.sessionId}`;
  const act = (...what) => send("POST", "/actions", performing(...what));
  return {
    version: `WebKitGTK ${session.capabilities.browserVersion}`,
    goto: (url) => send("POST", "/url", { url }),
    evaluate: (code) => send("POST", "/execute/sync", { script: `return ${code}`, args: [] }),
    click: (x, y) => act("pointer", clicking(x, y)),
    key: (key) => act("key", typing(key)),
    screenshot: async () => Buffer.from(await send("GET", "/screenshot"), "base64"),
    close: () => send("DELETE", "").finally(() => driver.kill()),
  };
}
