// Folders that release 0.1.0 built still play in a page. tests/fixtures/0.1.0 describes them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { serveFolder } from "./player/support.mjs";
import { collectErrors, folder, launchChromium, repository, transpile } from "./support.mjs";

const browser = await launchChromium();
after(() => browser.close());

function editedFolder() {
  const root = folder();
  execFileSync("tar", [
    "-xzf",
    join(repository, "tests/fixtures/0.1.0/folders.tar.gz"),
    "-C",
    root,
  ]);
  return join(root, "edited");
}

function succeeds(args) {
  const { status, stderr } = transpile(args);
  assert.equal(status, 0, stderr);
}

async function playsToItsEnd(url) {
  const page = await browser.newPage();
  const errors = collectErrors(page);
  await page.goto(url);
  await page.getByRole("button", { name: "Start" }).click();
  await page.getByText("at the edge: false").waitFor({ timeout: 60_000 });
  assert.deepEqual(errors, []);
  await page.close();
}

test("an edited folder plays with a new runtime", async (t) => {
  const edited = editedFolder();
  rmSync(join(edited, "runtime"), { recursive: true });
  succeeds(["refresh", edited]);
  const server = await serveFolder(edited);
  t.after(server.close);
  await playsToItsEnd(server.url);
});

test("an edited folder with its own runtime packs into one file", async () => {
  const file = join(folder(), "tree.html");
  succeeds(["build", editedFolder(), "--single-file", "-o", file]);
  await playsToItsEnd(pathToFileURL(file).href);
});
