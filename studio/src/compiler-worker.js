// Runs the compiler away from the page's thread. The first message brings the compiled wasm.
import { Compiler } from "../npm/compiler.js";

/** @type {Compiler} */
let compiler;

addEventListener("message", ({ data: { module, remembers, request, groups } }) => {
  compiler ??= new Compiler(module, remembers);
  compiler.ask(request, groups).then((answer) => {
    postMessage(answer, { transfer: answer.files.map(({ bytes }) => bytes.buffer) });
  }, reportError);
});
