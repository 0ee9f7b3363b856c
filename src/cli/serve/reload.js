// Runs in a page that `transpile serve` gives: reloads it after a build, and shows a failed one.
/* global document, location */

/** In ms. */
const PERIOD = 400;
const shown = new URL(import.meta.url).search.slice(1);

const panel = document.body.appendChild(document.createElement("pre"));
panel.role = "alert";
panel.hidden = true;
panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 2147483647; max-height: 60vh;
  margin: 0; padding: 16px; overflow: auto; border-top: 4px solid #ec5959; background: #2a1518;
  color: #ffe3e3; font-size: 14px; white-space: pre-wrap`;

async function look() {
  const { version, errors } = await (await fetch(new URL("status", import.meta.url))).json();
  if (version !== shown) return location.reload();
  if (panel.textContent !== errors) panel.textContent = errors;
  panel.hidden = errors === "";
  setTimeout(keepLooking, PERIOD);
}

/** A server that has stopped may come back. */
function keepLooking() {
  look().catch(() => setTimeout(keepLooking, 5 * PERIOD));
}

keepLooking();
