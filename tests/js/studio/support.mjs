// Serves the built studio under a sub-path, and does what its users do. `npm run studio:build` builds it.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { serveFolder } from "../player/support.mjs";
import { folder, repository } from "../support.mjs";

export const PATIENCE = 90_000;

export async function serveStudio() {
  const root = folder({ "school/index.html": "" });
  symlinkSync(join(repository, "studio/dist"), join(root, "school/studio"));
  const server = await serveFolder(root);
  return { ...server, url: `${server.url}school/studio/` };
}

export const stageOf = (page) => page.frameLocator("#stage iframe");
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const line = (page, pane, text) =>
  page.locator(`#${pane} .cm-line`, { hasText: text }).first();

/** Drops `{ name: bytes or text }` on an element. */
export async function drop(page, selector, files) {
  const encoded = Object.entries(files).map(([name, data]) => [
    name,
    Buffer.from(data).toString("base64"),
  ]);
  await page.locator(selector).evaluate((target, encoded) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of encoded) {
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))], name),
      );
    }
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}

/** Presses a button, and gives the path and the bytes of what it downloads. */
export async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = join(folder(), saved.suggestedFilename());
  await saved.saveAs(path);
  return { path, bytes: readFileSync(path) };
}

/** Adds a line in the editor, below the one that holds `text`. */
export async function addBelow(page, text, code) {
  await line(page, "edit", text).click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(`\n${code}`);
}
