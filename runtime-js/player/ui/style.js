// The stage's overlay is laid out in stage units and then scaled as a whole.
export const STYLE = `
:host { display: block; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
.root { --bar: 44px; font: 12px "Helvetica Neue", Helvetica, Arial, sans-serif; outline: none;
  text-align: left; direction: ltr; -webkit-tap-highlight-color: transparent; }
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
.bar button:enabled:hover { background: #8883; }
.bar button:is([aria-pressed=true], .running):enabled { background: #855cd655; }
:focus-visible { outline: 2px solid #a98bf0; outline-offset: -2px; }
svg { width: 22px; height: 22px; fill: currentColor; stroke: currentColor; stroke-width: 2;
  stroke-linecap: round; stroke-linejoin: round; }
.flag svg, .start svg { fill: #4cbf56; stroke: #3d9945; }
.stop svg { fill: #ec5959; stroke: #c94646; }
.turbo { margin-left: auto; }
.turbo[aria-pressed=true] svg { color: #ffab19; }
.full svg, .send svg, .close svg { fill: none; }

.stage { position: relative; aspect-ratio: var(--aspect); overflow: clip;
  color: #575e75; user-select: none; -webkit-user-select: none; }
canvas, .overlay, .cover, .bubble, .monitor { position: absolute; top: 0; left: 0; }
canvas { touch-action: none; }
.root.fill canvas { outline: none; }
.overlay { transform-origin: 0 0; pointer-events: none; }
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

.bubble { width: max-content; min-width: 74px; max-width: 194px; padding: 10px; font-size: 14px;
  line-height: 16px; white-space: pre-wrap; overflow-wrap: anywhere; border-radius: 18px;
  border: 2px solid #d9d9d9; background: #fff; }
.bubble svg { position: absolute; top: 100%; left: 10px; width: 24px; height: 16px; margin-top: -1px;
  fill: #fff; stroke: #d9d9d9; stroke-linecap: butt; }
.bubble.left svg { left: auto; right: 10px; scale: -1 1; }

.monitor { border: 1px solid #c3ccdb; border-radius: 4px; background: #e6f0ff; overflow: hidden;
  width: max-content; padding: 3px; white-space: pre-wrap; }
.monitor b { margin: 0 5px; }
.line { display: flex; align-items: center; }
.value { min-width: 40px; max-width: 440px; min-height: 16px; margin: 0 5px; padding: 1px 2px;
  border-radius: 4px; background: var(--color, #ff8c1a); color: #fff; text-align: center;
  overflow-wrap: anywhere; }
.large { padding: 0; }
.large b { display: none; }
.large .value { min-width: 48px; min-height: 22px; margin: 0; padding: 2px 4px; border-radius: 0;
  font-size: 16px; }
.monitor input { display: block; width: 100%; margin: 3px 0 0; accent-color: #855cd6; }
.monitor input, .rows, .ask { pointer-events: auto; }
.list { display: flex; flex-direction: column; padding: 0; text-align: center; --color: #fc662c; }
.list > b { margin: 0; padding: 3px; background: #fff; }
.rows { position: relative; flex: 1; overflow: hidden auto; border-block: 1px solid #c3ccdb;
  scrollbar-width: thin; }
.rows > div:empty::after { content: "(empty)"; line-height: 24px; }
.rows .line { position: absolute; width: 100%; height: 24px; }
.rows .value { flex: 1; min-width: 0; height: 22px; margin: 0 3px 0 0; padding: 4px 5px;
  overflow: hidden; white-space: pre; text-align: left; text-overflow: ellipsis; user-select: text; }

.ask { position: absolute; inset: auto 8px 8px; padding: 12px; border: 2px solid #d9d9d9;
  border-radius: 8px; background: #fff; }
.ask label { display: block; max-height: 200px; margin-bottom: 8px; overflow: auto;
  font-weight: bold; overflow-wrap: anywhere; }
.ask input { width: 100%; height: 32px; padding: 0 36px 0 12px; border: 1px solid #c3ccdb;
  border-radius: 16px; background: #fff; color: inherit; font: inherit; }
.send { position: absolute; right: 16px; bottom: 16px; width: 24px; height: 24px; padding: 3px;
  border-radius: 50%; background: #855cd6; color: #fff; }
.send svg { width: 18px; height: 18px; stroke-width: 3; }
`;
