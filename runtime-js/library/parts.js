// The members of `sprite.host` that a project gets only if one of its libraries uses them.
import { optional } from "../optional.js";
import { Looks } from "./looks.js";
import { Options } from "./options.js";
import { Scripts } from "./scripts.js";

export const parts = {
  looks: optional({ Looks }, "looks"),
  options: optional({ Options }, "options"),
  // Every class has a `scripts`, so this one goes by its methods.
  scripts: optional({ Scripts }, "startIdleHats askEachFrame hatState send greenFlag"),
};
