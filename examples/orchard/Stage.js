import { StageBase } from "./runtime/index.js";

export default class Stage extends StageBase {
  vars = { leaves: 0 };
}
