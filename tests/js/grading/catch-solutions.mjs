// Writes solutions of "catch what falls" in many styles, right or with one fault, in .blocks text.

/** Each fault, and the requirement that it breaks. */
export const FAULTS = {
  "swapped-keys": "steer",
  "no-right": "steer",
  "both-keys-left": "steer",
  "keys-move-up": "steer",
  "keys-checked-once": "steer",
  "keys-for-ten-seconds": "steer",
  "keys-until-first-catch": "steer",
  "follows-mouse": "steer",
  "never-falls": "fall",
  "never-shown": "fall",
  "starts-low": "fall",
  "later-falls-start-low": "fall",
  "starts-late": "fall",
  "fixed-x": "random",
  "random-only-once": "random",
  "first-x-fixed": "random",
  "x-by-rule": "random",
  "no-reset": "reset",
  "reset-to-one": "reset",
  "reset-at-end": "reset",
  "reset-by-key": "reset",
  "no-points": "score",
  "set-for-change": "score",
  "points-taken-away": "score",
  "points-for-a-miss": "score",
  "points-for-a-key": "score",
  "points-over-time": "score",
  "points-only-twice": "score",
  "stays-after-catch": "again",
  "stops-after-catch": "again",
  "stops-after-three": "again",
  "never-ends": "end",
  "three-lives": "end",
  "goes-on-after-a-pause": "end",
  "ends-only-with-no-points": "end",
};

const STYLES = {
  catcher: ["Bowl", "Sprite1", "Korb", "かご"],
  thing: ["Apple", "Sprite2", "Stern", "りんご"],
  score: ["score", "Punkte", "my variable", "apples", "n"],
  steering: ["loop", "loop", "hats", "pointing", "variable", "glide", "momentum", "bounded"],
  maker: ["sprite", "sprite", "clone", "timed clones", "messages"],
  motion: ["steady", "steady", "glide", "gravity", "stepwise", "pointing", "faster"],
  sensing: ["touching", "touching", "colour", "distance"],
  scoring: ["direct", "direct", "message", "custom block"],
  afterCatch: ["nothing", "nothing", "say", "sound", "hide"],
  ending: ["stop all", "say", "flag", "message", "backdrop"],
  extra: ["none", "none", "cloud", "leaf", "timer", "high score", "level", "title"],
  delay: [0, 0, 1, 3],
  speed: [2, 4, 7, 12],
  top: [125, 150, 180],
  points: [1, 5, 10],
  saved: [0, 0, 12],
  size: [24, 40, 60],
  isCatcherFirst: [true, false],
};

/** The same seed gives the same choices. */
export function styleOf(seed) {
  let state = seed * 7919 + 13;
  const draw = () => (state = (state * 48271) % 2147483647) / 2147483647;
  draw();
  const pick = (choices) => choices[Math.floor(draw() * choices.length)];
  return Object.fromEntries(Object.entries(STYLES).map(([key, choices]) => [key, pick(choices)]));
}

export function solution(chosen, fault) {
  const style = { ...chosen };
  // These faults need a style in which they show.
  if (fault?.startsWith("keys-") && style.steering === "hats") style.steering = "loop";
  const needsOneAtATime = ["stays-after-catch", "later-falls-start-low", "goes-on-after-a-pause"];
  if (needsOneAtATime.includes(fault) && style.maker === "timed clones") style.maker = "clone";
  if (fault === "never-falls") style.motion = "steady";
  const sprites = [catcher(style, fault), thing(style, fault)];
  if (!style.isCatcherFirst) sprites.reverse();
  return [stage(style, fault), ...sprites, scenery(style)].join("\n");
}

function stage({ score, saved, extra, ending, points, speed }, fault) {
  const reset = {
    "no-reset": "",
    "reset-at-end": "",
    "reset-by-key": "",
    "reset-to-one": `(set |${score}| 1)`,
  };
  const scripts = {
    "reset-by-key": `(script (on-key "space") (set |${score}| 0))`,
    "points-for-a-key": `(script (on-key "left arrow") (change |${score}| 1))`,
    "points-over-time": `(script (flag) (forever (wait 4) (change |${score}| 1)))`,
  };
  const extras = {
    timer: "(var time 9) (script (flag) (set time 0) (forever (wait 1) (change time 1)))",
    "high score": `(var best 0) (script (flag) (forever (if (> |${score}| best) (set best |${score}|))))`,
    level: `(var level 3) (script (flag) (forever (set level (+ 1 (math "floor" (/ caught 3))))))`,
  };
  const endings = {
    message: '(script (on-message "over") (wait 1) (stop "all"))',
    backdrop: '(script (on-backdrop "over") (stop "all"))',
  };
  // Only faults count the catches, in a list, so that no second variable acts like a score.
  return `(stage (look "day" 480 360 "#ddeeff") (look "over" 480 360 "#333333")
    ${extra === "high score" ? extras[extra] : ""}
    (var |${score}| ${saved}) (var over 1) (var pace 9) (var column 0) (list caught) (list started) (list missed)
    (script (flag) (backdrop "day") (clear caught) (set over 0) (set pace ${speed})
      ${reset[fault] ?? `(set |${score}| 0)`})
    (script (on-message "point") (change |${score}| ${points}))
    ${scripts[fault] ?? ""} ${endings[ending] ?? ""}
    ${extra === "high score" ? "" : (extras[extra] ?? "").replace("/ caught", "/ (count caught)")})`;
}

function catcher({ catcher, steering, delay, ending, size }, fault) {
  const steps = { "swapped-keys": [1, -1], "no-right": [-1, 0], "both-keys-left": [-1, -1] };
  const move = (sign) => {
    if (fault === "keys-move-up") return `(change-y ${sign})`;
    if (sign === 0) return "";
    const moves = {
      pointing: `(point ${90 * sign}) (move 8)`,
      variable: `(change place ${9 * sign})`,
      glide: `(glide 0.1 (+ (x) ${30 * sign}) -135)`,
      momentum: `(change drift ${2 * sign})`,
      bounded: `(if (< (* (x) ${sign}) 190) (change-x ${10 * sign}))`,
    };
    return moves[steering] ?? `(change-x ${12 * sign})`;
  };
  const [left, right] = (steps[fault] ?? [-1, 1]).map(move);
  const after = {
    variable: "(set-x place)",
    momentum: "(change-x drift) (set drift (* drift 0.8))",
  };
  const turn = `(if (key "left arrow") ${left}) (if (key "right arrow") ${right}) ${after[steering] ?? ""}`;
  const loops = {
    "keys-checked-once": turn,
    "keys-for-ten-seconds": `(until (> (timer) 10) ${turn})`,
    "keys-until-first-catch": `(until (> (count caught) 0) ${turn})`,
    "follows-mouse": "(forever (set-x (mouse-x)))",
  };
  const usual = ending === "flag" ? `(until (= over 1) ${turn})` : `(forever ${turn})`;
  const hasHats = steering === "hats" && fault !== "follows-mouse";
  const hats = `(script (on-key "left arrow") ${left}) (script (on-key "right arrow") ${right})`;
  return `(sprite ${catcher} (at 120 -100) (look "a" ${50 + size} ${size} "#8844cc")
    (var place 5) (var drift 0)
    (script (flag) (rotation-style "left-right") (go-xy -40 -135) (set place -40) (wait ${delay})
      ${hasHats ? "" : (loops[fault] ?? usual)})
    ${hasHats ? hats : ""})`;
}

function thing(style, fault) {
  const { thing, catcher, maker, motion, sensing, delay, speed, size } = style;
  const isClone = maker.includes("clone");
  const isFirst = "(= (count started) 0)";
  const random = style.points === 5 ? '(go-to "_random_")' : "(set-x (random -200 200))";
  const xs = {
    "fixed-x": "(set-x 70)",
    "random-only-once": `(if ${isFirst} (set column (random -200 200))) (set-x column)`,
    "first-x-fixed": `(if-else ${isFirst} (then (set-x 70)) (else ${random}))`,
    "x-by-rule": "(set-x (- (mod (* (count started) 130) 400) 200))",
  };
  const ys = {
    "starts-low": "(set-y 90)",
    "later-falls-start-low": `(if-else ${isFirst} (then (set-y 170)) (else (set-y 60)))`,
  };
  const start = `${xs[fault] ?? random} ${ys[fault] ?? `(set-y ${style.top})`} (add started 1)
    (set vy 0) ${fault === "never-shown" ? "" : "(show)"}`;
  const steps = {
    gravity: "(change vy -0.3) (change-y vy)",
    stepwise: `(change-y -20) (wait ${0.5 / speed})`,
    pointing: `(point 180) (move ${speed})`,
    faster: "(change-y (- 0 pace))",
  };
  const step = fault === "never-falls" ? "" : (steps[motion] ?? `(change-y -${speed})`);
  const hits = {
    colour: '(touching-color "#8844cc")',
    distance: `(< (distance "${catcher}") ${20 + size})`,
  };
  const hit = hits[sensing] ?? `(touching "${catcher}")`;
  const hasEnded = style.ending === "flag" ? "(= over 1)" : "(= 0 1)";
  const isDone = `(or ${hit} (or (< (y) -160) ${hasEnded}))`;
  // A glide cannot be left, so this one goes in short hops.
  const hop = `(glide 0.1 (x) (- (y) ${2 * speed}))`;
  const round = `${start} (until ${isDone} ${motion === "glide" ? hop : step})
    (if ${hasEnded} (hide) (stop "this script"))
    (if-else (< (y) -160) (then ${onMiss(style, fault)}) (else ${onCatch(style, fault)}))`;
  const begin = `(script (flag) (hide) (clear started) (clear missed) (rotation-style "don't rotate")
    (wait ${fault === "starts-late" ? 12 : delay})`;
  const scripts = {
    sprite: `${begin} (forever ${round}))`,
    messages: `${begin} (broadcast "next")) (script (on-message "next") ${round} (broadcast "next"))`,
    clone: `${begin} (clone "_myself_")) (script (on-clone) ${round} (hide) (clone "_myself_") (delete-clone))`,
    "timed clones": `${begin} (until ${hasEnded} (clone "_myself_") (wait (random 0.9 1.6))))
      (script (on-clone) ${round} (delete-clone))`,
  };
  return `(sprite ${thing} (at -60 ${isClone ? 20 : 170}) (look "a" ${size} ${Math.min(size, 40)} "#ee2222")
    (sound "pop" 0.4) (var vy 0)
    (define (award) (change |${style.score}| ${style.points}))
    ${scripts[maker]})`;
}

function onCatch({ score, points, scoring, afterCatch, motion }, fault) {
  const usual = { message: '(broadcast "point")', "custom block": "(call award)" };
  const award = usual[scoring] ?? `(change |${score}| ${points})`;
  const awards = {
    "no-points": "",
    "set-for-change": `(set |${score}| ${points})`,
    "points-taken-away": `(change |${score}| -1)`,
    "points-only-twice": `(if (< (count caught) 3) ${award})`,
  };
  const after = { say: '(say-for "Yum" 1)', sound: '(play-wait "pop")', hide: "(hide) (wait 1.5)" };
  const stops = {
    "stays-after-catch": '(stop "this script")',
    "stops-after-catch": '(wait 0.1) (stop "all")',
    "stops-after-three": '(wait 0.1) (if (= (count caught) 3) (stop "all"))',
  };
  return `(add caught 1) ${after[afterCatch] ?? ""} ${awards[fault] ?? award}
    ${motion === "faster" ? "(change pace 1)" : ""} ${stops[fault] ?? ""}`;
}

function onMiss({ score, ending }, fault) {
  const endings = {
    say: '(say-for "Game over" 2) (stop "all")',
    flag: '(set over 1) (hide) (stop "this script")',
    message: '(broadcast "over") (stop "this script")',
    backdrop: '(backdrop "over") (stop "this script")',
  };
  const end = endings[ending] ?? '(stop "all")';
  const faults = {
    "never-ends": "",
    "three-lives": `(add missed 1) (if (= (count missed) 3) ${end})`,
    "goes-on-after-a-pause": '(say-for "Game over" 3)',
    "ends-only-with-no-points": `(if (= (count caught) 0) ${end})`,
    "reset-at-end": `(set |${score}| 0) ${end}`,
    "points-for-a-miss": `(change |${score}| 1) ${end}`,
  };
  return faults[fault] ?? end;
}

function scenery({ extra, ending }) {
  const loop = ending === "flag" ? "until (= over 1)" : "forever";
  const sprites = {
    cloud: `(sprite Cloud (at 0 140) (look "a" 90 30 "#ffffff")
      (script (flag) (rotation-style "don't rotate") (forever (move 3) (bounce))))`,
    leaf: `(sprite Leaf (at 0 140) (look "a" 12 12 "#44aa44")
      (script (flag) (go-xy 100 175) (${loop} (change-y -3) (if (< (y) -170) (go-xy (random -200 200) 175)))))`,
    title: `(sprite Title (at 0 0) (look "a" 200 60 "#ffcc00")
      (script (flag) (go-xy 0 170) (show) (glide 0.8 0 40) (wait 1) (hide)))`,
  };
  return sprites[extra] ?? "";
}
