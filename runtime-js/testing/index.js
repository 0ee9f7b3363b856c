// What a NAME.test.js imports as "sb3-transpile/test". api.d.ts describes it.
export { test } from "./checks.js";
export { expect } from "./expect.js";
