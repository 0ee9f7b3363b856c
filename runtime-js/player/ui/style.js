// The stage's overlay is laid out in stage units and then scaled as a whole.
export const STYLE = `
:host { display: block; }
/* Where the parent shrinks to fit, as a flex item does, this asks for the stage's own width. */
:host::before { content: ""; display: grid; grid-template-columns: minmax(0, var(--width)); }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
.root { --bar: 44px; --shown: 1; font: 12px "Helvetica Neue", Helvetica, Arial, sans-serif; outline: none;
  text-align: start; direction: ltr; touch-action: manipulation; -webkit-tap-highlight-color: transparent; }
.root.bare { --bar: 0px; }
.root.fill, .root:fullscreen { height: 100%; container-type: size; display: grid;
  place-content: center; }
.root:fullscreen { background: #16181f; color: #e8eaf2; }
:is(.fill, :fullscreen) > .frame { width: min(100cqw, (100cqh - var(--bar)) * var(--aspect)); }

.bar { display: flex; align-items: center; gap: 4px; height: var(--bar); padding: 0 4px; }
.bare .bar { display: none; }
button { display: grid; place-items: center; flex: none; width: 36px; height: 36px; padding: 0;
  border: 0; border-radius: 8px; background: none; color: inherit; cursor: pointer; }
button:disabled { opacity: .35; cursor: default; }
@media (hover: hover) { .bar button:enabled:hover { background: #8883; } }
@media (any-pointer: coarse) { .bar button, .close { width: 44px; height: 44px; } }
.bar button:is([aria-pressed=true], .running):enabled { background: #855cd655; }
:focus-visible { outline: 2px solid #a98bf0; outline-offset: -2px; }
svg { width: 22px; height: 22px; fill: currentColor; stroke: currentColor; stroke-width: 2;
  stroke-linecap: round; stroke-linejoin: round; }
.flag svg, .start svg { fill: #4cbf56; stroke: #3d9945; }
.stop svg { fill: #ec5959; stroke: #c94646; }
.turbo { margin-left: auto; }
.turbo[aria-pressed=true] svg { color: #ffab19; }
.full svg, .close svg { fill: none; }

.stage { position: relative; aspect-ratio: var(--aspect); overflow: clip;
  color: #575e75; user-select: none; -webkit-user-select: none; }
canvas, .overlay, .cover { position: absolute; top: 0; left: 0; }
canvas { touch-action: none; }
.root.fill canvas { outline: none; }
.overlay { scale: var(--shown); transform-origin: 0 0; pointer-events: none; }
.cover { display: grid; place-content: center; width: 100%; height: 100%; border-radius: 0; }
.start { background: #0004; }
.start svg { width: 84px; height: 84px; padding: 20px; border-radius: 50%; background: #fffe;
  box-shadow: 0 4px 24px #0005; transition: scale .15s; }
.start:hover svg { scale: 1.08; }
.loading { padding: 24px; background: #232734; color: #e8eaf2; font-size: 15px; }
progress { width: 200px; accent-color: #855cd6; }
.notice { position: absolute; inset: 8px 8px auto; display: flex; align-items: center; gap: 8px;
  padding: 2px 2px 2px 12px; border-radius: 8px; background: #a3262a; color: #fff; font-size: 13px; }
.notice span { flex: 1; max-height: 8em; overflow: auto; overflow-wrap: anywhere; user-select: text; }
`;
