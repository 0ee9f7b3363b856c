// Plays the project in the studio's sandboxed frame. It is loaded as a file at the top of the folder.

/**
 * @param {{ autoplay: boolean }} input
 * @param {MessagePort} port
 */
export default async function play({ autoplay }, port) {
  /** @param {unknown} error @param {unknown} [cause] */
  const report = (error, cause = error) =>
    port.postMessage({
      failure: error instanceof Error ? error.message : String(error),
      stack: cause instanceof Error ? cause.stack : "",
    });
  addEventListener("error", ({ error, message }) => report(error ?? message));
  addEventListener("unhandledrejection", ({ reason }) => report(reason));

  const [projectFile, playerFile] = ["./project.js", "./runtime/player/index.js"];
  const [{ default: project }, { mount }] = await Promise.all([
    import(projectFile),
    import(playerFile),
  ]);
  // The frame has no storage of its own, and must not have the studio's.
  const stored = new Map();
  const localStorage = {
    getItem: (/** @type {string} */ key) => stored.get(key) ?? null,
    setItem: stored.set.bind(stored),
    removeItem: stored.delete.bind(stored),
  };
  Object.defineProperty(window, "localStorage", { value: localStorage });

  const player = mount(project, document.querySelector("main"), { fill: true, autoplay });
  Object.assign(window, { player });
  player.addEventListener("error", (/** @type {ErrorEvent} */ { error }) =>
    report(error, error.cause ?? error),
  );
  await player.ready;
  addEventListener("focus", () =>
    document.querySelector("main > *")?.shadowRoot?.querySelector("canvas")?.focus(),
  );
  port.onmessage = ({ data: isPaused }) => (player.paused = isPaused);
  port.postMessage({ isReady: true });
}
