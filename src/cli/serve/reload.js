// Runs in a page that `transpile serve` gives. It reloads the page after a build, and shows what is
// wrong: a failed build, the exceptions of the running project, and warnings.
/* global addEventListener, document, location */

/** In ms. */
const PERIOD = 400;
/** A script may throw in every frame, with another message each time. */
const MOST_EXCEPTIONS = 20;
const LONGEST_TEXT = 8000;
const shown = new URL(import.meta.url).search.slice(1);

const panel = document.createElement("aside");
panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 2147483647; max-height: 45vh;
  overflow: auto; border-top: 4px solid; font-size: 14px`;
const close = panel.appendChild(document.createElement("button"));
close.textContent = "Hide";
close.style.cssText = "position: sticky; top: 8px; float: right; margin: 8px; font: inherit";
const problems = panel.appendChild(document.createElement("pre"));
problems.role = "alert";
problems.style.cssText = "margin: 0; padding: 16px; white-space: pre-wrap";

let build = { errors: "", warnings: "" };
/** What the server made of each exception, by the text that it was sent. @type {Map<string, string>} */
const exceptions = new Map();
/** What the panel held when it was hidden. */
let hiddenText = "";

close.addEventListener("click", () => {
  hiddenText = problems.textContent;
  show();
});

function show() {
  const thrown = [...exceptions.values()].filter(Boolean);
  const text = build.errors || [...thrown, build.warnings].join("\n\n").trim();
  if (problems.textContent !== text) problems.textContent = text;
  const isError = build.errors !== "" || thrown.length > 0;
  const [borderColor, background, color] = isError
    ? ["#ec5959", "#2a1518", "#ffe3e3"]
    : ["#ffbf00", "#2a2310", "#fff3cf"];
  Object.assign(panel.style, { borderColor, background, color });
  if (text === "" || text === hiddenText) panel.remove();
  else if (!panel.isConnected) document.body.append(panel);
}

/**
 * Has the server print an exception and find its line.
 * @param {any} error A ScriptError holds the exception as its cause.
 * @param {string} [place] For an error whose stack has none, such as a SyntaxError.
 */
async function report(error, place = "") {
  const { sprite, script, cause } = error?.name === "ScriptError" ? error : { cause: error };
  const message = String(cause?.message ?? cause).slice(0, LONGEST_TEXT);
  const stack = `${String(cause?.stack ?? "").slice(0, LONGEST_TEXT)}\n${place}`;
  const body = JSON.stringify({ message, stack, sprite, script }, (_key, part) =>
    typeof part === "string" ? part.replace(/\p{Surrogate}/gu, "\ufffd") : part,
  );
  if (exceptions.has(body) || exceptions.size >= MOST_EXCEPTIONS) return;
  exceptions.set(body, "");
  try {
    const reply = await fetch(new URL("thrown", import.meta.url), { method: "POST", body });
    exceptions.set(body, reply.ok ? await reply.text() : message);
  } catch {
    exceptions.set(body, message);
  }
  show();
}

/** The player logs a failure to load, and then its promise may be rejected too. */
const seen = new WeakSet();

/** @type {typeof report} */
async function reportOnce(error, place) {
  if (seen.has(error)) return;
  if (error instanceof Object) seen.add(error);
  await report(error, place);
}

addEventListener("error", ({ error, message, filename, lineno, colno }) =>
  reportOnce(error ?? message, `${filename}:${lineno}:${colno}`),
);
addEventListener("unhandledrejection", ({ reason }) => reportOnce(reason));
// The player catches what a script throws, so that the others go on, and logs it. Every version of
// it does that, wherever the page has put it.
const log = console.error;
console.error = (...parts) => {
  if (parts[0] instanceof Error) reportOnce(parts[0]);
  log(...parts);
};

async function look() {
  const { version, ...status } = await (await fetch(new URL("status", import.meta.url))).json();
  if (version !== shown) return location.reload();
  build = status;
  show();
  setTimeout(keepLooking, PERIOD);
}

/** A server that has stopped may come back. */
function keepLooking() {
  look().catch(() => setTimeout(keepLooking, 5 * PERIOD));
}

keepLooking();
