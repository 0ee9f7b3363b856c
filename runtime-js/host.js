// Everything outside a project reaches it through a host, so a page or a test can replace any of it.

/** @import { Actor } from "./engine/actor.js" */
/** @import { Sound } from "./project.js" */

/**
 * Every member is optional: with none, a project runs silently by the rules of a replay.
 * @typedef {object} Host
 * @property {bigint} [seed] By default the project's hash.
 * @property {() => number} [random] Takes the place of the seeded generator.
 * @property {number} [passes] The most passes in a frame. By default 100.
 * @property {() => number} [realTime] A running clock in ms. With one, a frame stops making passes
 *   when three quarters of its time are used, and a warp loop that polls gives way after 500 ms.
 * @property {() => boolean} [isLate] Asked now and then in a long turn. If it is, the frame pauses.
 * @property {() => Date} [date] The calendar, read in local time. By default the clock of a replay.
 * @property {string} [username]
 * @property {() => boolean} [isOnline]
 * @property {() => number} [loudness] From 0 to 100, or -1 with no microphone.
 * @property {(actor: Actor, text: string) => void} [onSay] For each bubble that is not empty.
 * @property {(text: string | null, asker?: Actor) => void} [onQuestion] Opens the ask box, or
 *   closes it on null. The text is empty when the question stands in a bubble.
 * @property {(error: ScriptError) => void} [onError] By default the frame throws the error.
 * @property {(line: string) => void} [print] Standard output, for libraries.
 * @property {(line: string) => void} [printError] Standard error, for libraries.
 * @property {(message: string) => void} [onFailure] An assertion has failed. The project goes on.
 * @property {Pick<Storage, "getItem" | "setItem">} [storage]
 * @property {Pick<Storage, "getItem" | "setItem"> & {
 *   onChange?: (listener: (key: string | null) => void) => void }} [sharedStorage] That of all
 *   projects. `onChange` tells of what another window stores.
 * @property {ScreenHost} [screen]
 * @property {CameraHost} [camera]
 * @property {PenHost} [pen]
 * @property {AudioHost} [audio]
 */

/**
 * @typedef {object} ScreenHost
 * @property {(text: string, font: string) => number} measureText
 * @property {(name: string, image?: import("./library/looks.js").CursorImage) => void} setCursor
 */

/**
 * @typedef {object} CameraHost
 * @property {(look: { isOn: boolean, isMirrored: boolean, ghost: number }) => Uint8Array | undefined} watch
 *   Shows the camera over the backdrop, or turns it off. Gives its latest picture, if there is one,
 *   as 360 rows of 480 levels of brightness.
 */

/**
 * @typedef {object} PenHost
 * @property {(x0: number, y0: number, x1: number, y1: number, diameter: number, rgb: number,
 *   alpha: number) => void} line A dot when the ends are equal.
 * @property {(actor: Actor) => void} stamp
 * @property {() => void} clear
 */

/**
 * An actor has `volume`, `pitch` and `pan`.
 * @typedef {object} AudioHost
 * @property {(actor: Actor, sound: Sound, onEnd: () => void) => (() => void) | undefined} play
 *   Gives a function that stops the sound, or nothing if it cannot play it: then the sound lasts
 *   as long as the project says.
 * @property {(actor: Actor) => void} update The actor's volume or an effect has changed.
 * @property {(actor: Actor, instrument: number, note: number, seconds: number) => void} note
 *   Instruments count from 1, as in the block's menu.
 * @property {(actor: Actor, drum: number) => void} drum Drums count from 1.
 */

/** An exception that ended one script. */
export class ScriptError extends Error {
  /**
   * @param {string} sprite
   * @param {string} script
   * @param {unknown} cause
   */
  constructor(sprite, script, cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    super(`Sprite "${sprite}", script "${script}": ${reason}`, { cause });
    this.name = "ScriptError";
    this.sprite = sprite;
    this.script = script;
  }
}
