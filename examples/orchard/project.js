import Stage from "./Stage.js";
import Tree from "./Tree.js";

/** @type {import("./runtime/index.js").Project} */
export default {
  format: 1,
  stage: {
    class: Stage,
    costumes: [{ name: "sky", file: "assets/sky.svg" }],
    vars: { leaves: { type: "finite" } },
  },
  sprites: [
    {
      class: Tree,
      costumes: [{ name: "bud", file: "assets/bud.svg" }],
      vars: { spread: { type: "finite" }, shrink: { type: "finite" } },
    },
  ],
};
