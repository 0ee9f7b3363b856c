// Takes each submission of a class through building, running and marking. The compiler has the rules.
import { hasErrors } from "../../npm/compiler.js";
import GRADE from "../../sandbox/grade.js?raw";
import { Compiler, compiler } from "../compiler.js";
import { read, toBytes } from "../files.js";
import { ENTRY } from "../sandbox.js";
import { runJob } from "./run.js";

/** @import { Diagnostic } from "../../npm/types.js" */
/** @import { Picked } from "../files.js" */

/**
 * @typedef {{ name: string, isFolder: boolean, files: Picked[] }} Submission
 * @typedef {{ diagnostics: Diagnostic[], results?: { page: Uint8Array, csv: Uint8Array } }} Grading
 */

const LANES = Math.min(navigator.hardwareConcurrency || 1, 4);
const entry = [{ path: ENTRY, bytes: toBytes(GRADE) }];

/**
 * Finds the submissions among files. A zip that holds projects stands for a folder of them.
 * @param {Picked[]} picked
 * @returns {Promise<{ submissions: Submission[], diagnostics: Diagnostic[] }>}
 */
export async function sortOut(picked) {
  /** @type {Map<string, Blob>} */
  const blobs = new Map();
  for (const file of picked) {
    const isZip = /\.zip$/i.test(file.path) && !file.path.includes("/");
    const inside = isZip
      ? (await compiler.ask({ job: "unzipClass" }, { saved: [await read(file)] })).files
      : [];
    const folder = picked.length > 1 ? `${file.path}/` : "";
    for (const { path, bytes } of inside)
      blobs.set(folder + path, new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)]));
    if (inside.length === 0) blobs.set(file.path, file.blob);
  }
  const all = Array.from(blobs, ([path, blob]) => ({ path, blob }));
  // A class may be large, and only a zip under another name has to be read to be recognised.
  /** @param {Picked} file */
  const glimpse = async (file) => {
    const needsReading =
      !/\.sb[23]$/i.test(file.path) && (await file.blob.slice(0, 2).text()) === "PK";
    return needsReading ? read(file) : { path: file.path, bytes: new Uint8Array() };
  };
  const folder = await Promise.all(all.map(glimpse));
  const { found = [], diagnostics } = await compiler.ask({ job: "findSubmissions" }, { folder });
  /** @param {string} name @returns {Submission} */
  const submission = (name) => {
    const blob = blobs.get(name);
    if (blob) return { name, isFolder: false, files: [{ path: name, blob }] };
    const files = all.filter(({ path }) => path.startsWith(`${name}/`));
    return {
      name,
      isFolder: true,
      files: files.map(({ path, blob }) => ({ path: path.slice(name.length + 1), blob })),
    };
  };
  return { submissions: found.map(submission), diagnostics };
}

/**
 * @param {Submission[]} submissions
 * @param {Picked[]} tests With the files that they import.
 * @param {(done: number) => void} onProgress
 * @param {AbortSignal} signal Once it is aborted, the results have those that are done.
 * @returns {Promise<Grading>}
 */
export async function gradeClass(submissions, tests, onProgress, signal) {
  const marker = new Compiler(true);
  const builders = Array.from({ length: LANES }, () => new Compiler());
  try {
    const groups = { tests: await Promise.all(tests.map(read)), entry };
    let prepared = await marker.ask({ job: "grade", step: "prepare" }, groups);
    while (prepared.listing) {
      const listed = await runJob(prepared, prepared.listing, prepared.seconds, signal);
      if (signal.aborted) return { diagnostics: [] };
      prepared = await marker.ask({ job: "grade", step: "prepare", listed }, groups);
    }
    if (hasErrors(prepared)) return prepared;
    const { options, jobs, seconds } = prepared;

    let done = 0;
    /** @type {Diagnostic[]} */
    const faults = [];
    /**
     * @param {Compiler} builder
     * @param {number} number
     * @param {boolean} isAlone
     * @returns {Promise<boolean>} False if it has to be run again alone.
     */
    const grade = async (builder, number, isAlone) => {
      const { name, isFolder, files } = submissions[number];
      const own = await Promise.all(files.map(read)).catch(() =>
        files.map(({ path }) => ({ path, bytes: new Uint8Array() })),
      );
      const program = await builder.ask(
        { job: "grade", step: "build", options },
        { entry, [isFolder ? "folder" : "saved"]: own },
        seconds,
      );
      const errors = program.diagnostics.filter(({ severity }) => severity === "error");
      const runs = [];
      for (const job of errors.length > 0 ? [] : jobs)
        if (!signal.aborted) runs.push(await runJob(program, job, seconds, signal));
      if (signal.aborted) return true;
      // The frames may share one process, and then a crash does not say whose fault it was.
      if (!isAlone && runs.some(({ cutShort }) => cutShort === "memory")) return false;
      faults.push(
        ...(await marker.ask({ job: "grade", step: "mark", number, project: name, errors, runs }))
          .diagnostics,
      );
      onProgress(++done);
      return true;
    };

    const waiting = submissions.keys();
    /** @type {number[]} */
    const again = [];
    await Promise.all(
      builders.map(async (builder) => {
        for (const number of waiting) {
          if (!signal.aborted && !(await grade(builder, number, LANES === 1))) again.push(number);
        }
      }),
    );
    for (const number of again) await grade(builders[0], number, true);

    const {
      files: [page, csv],
      diagnostics,
    } = await marker.ask({ job: "grade", step: "report" });
    return {
      diagnostics: [...faults, ...diagnostics],
      results: csv && done > 0 ? { page: page.bytes, csv: csv.bytes } : undefined,
    };
  } finally {
    [marker, ...builders].forEach((own) => own.end());
  }
}
