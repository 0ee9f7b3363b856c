// What a job takes from this folder. No page and no ordinary run loads it.
export { Improviser } from "./improviser.js";
export { profile } from "./profile.js";
