// The reviewer's desk. It is a page of its own, which has the base styles and those of forms too.

/** Hidden from the eye, but not from a screen reader. */
const UNSEEN = "position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%);";
const ROW = ".item > .fields > fieldset.nested:not(.list, :has(fieldset, > .field:nth-of-type(5), > p))";

export const deskStyles = /* css */ `
body { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr); height: 100dvh; font-size: 14.5px; }
main { position: relative; overflow: hidden; background: var(--side); }
.scrolls { position: relative; flex: 1; min-height: 0; overflow: auto; }
kbd {
  display: inline-block; min-width: 20px; padding: 0 5px; border: 1px solid var(--strong-line); border-radius: 5px;
  color: var(--muted); font: 500 11.5px/18px var(--sans); text-align: center; white-space: nowrap;
}
button kbd { margin-left: 6px; }
.primary kbd { border-color: #ffffff80; color: inherit; }

.bar { position: relative; display: flex; align-items: center; gap: 4px 22px; padding: 9px 20px 11px; }
.bar h1 { font-size: 16px; }
.bar > .buttons { flex: none; font-size: 13px; }
.figures { display: flex; flex: 1; flex-wrap: wrap; gap: 0 20px; padding: 0; color: var(--muted); font-size: 13.5px; list-style: none; }
.figures strong { color: var(--text); font-variant-numeric: tabular-nums; }
.bar::after, .bar progress { content: ""; position: absolute; inset: auto 0 0; width: 100%; height: 2px; border: 0; background: var(--line); }
.bar progress { z-index: 1; appearance: none; }
progress::-webkit-progress-bar { background: none; }
progress::-webkit-progress-value { background: var(--accent); }
progress::-moz-progress-bar { background: var(--accent); }

.task { display: grid; flex: 1; grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(420px, 40%, 600px); min-height: 0; }
.source, .panel { display: flex; flex-direction: column; min-height: 0; }
.tools { display: flex; align-items: center; gap: 8px; height: 42px; padding: 0 20px; font-size: 13px; white-space: nowrap; }
.tools :is(strong, .hint) { overflow: hidden; text-overflow: ellipsis; }
.tools strong { flex: none; max-width: 45%; }
.tools .hint { flex: 1; margin-left: 6px; color: var(--muted); }
.tools button { padding: 2px 9px; font-size: 12.5px; }
.source .scrolls:focus-visible { outline-offset: -2px; }
.papers { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; width: calc(min(100%, 1000px) * var(--zoom)); margin: 0 auto; padding: 2px 20px 72px; }
.paper, .page { border-radius: 6px; box-shadow: 0 0 0 1px var(--line), 0 1px 4px #0000000f; }
.paper { padding: 18px 22px; background: var(--raised); overflow-wrap: anywhere; }
.paper summary { color: var(--muted); cursor: pointer; }
.paper[open] summary { margin-bottom: 10px; }
.words { font-size: 15px; line-height: 1.6; white-space: pre-wrap; }
.words.short { padding: 26px 28px; font-size: 19px; }
.words:has(+ .page) { font-size: 13.5px; line-height: 1.4; }
.words.laid-out { font: 12.5px/1.6 var(--mono); }
.words mark { border-radius: 2px; background: light-dark(#e4e4fb, #33345a); color: inherit; }
.words mark.active { background: #ffdf6b; color: #1c1d26; box-shadow: 0 0 0 2px #c77c02; }
.page { position: relative; overflow: hidden; background: #fff; cursor: text; user-select: none; }
img.page { max-width: 100%; cursor: default; }
.page img { display: block; width: 100%; aspect-ratio: auto 1 / 1.414; }
.page span { position: absolute; box-sizing: content-box; margin: -2px -3px; padding: 2px 3px; border-radius: 3px; mix-blend-mode: multiply; }
.page .quote { background: #e9e9fc; }
.page .active { background: #ffe78c; box-shadow: 0 0 0 2px #c77c02; }
.page .selecting { background: #a9ccff; }
@media (prefers-color-scheme: dark) { .page { filter: brightness(0.86); } }

.facts { display: grid; gap: 6px; min-width: 0; }
dl.facts { grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: 6px 18px; }
dl.facts > div { display: contents; }
ol.facts { padding-left: 22px; }
.facts dt, .facts li::marker { color: var(--muted); }
.value { white-space: pre-wrap; }
.images button { padding: 0; border: 0; }
.images [aria-pressed="false"] img { max-width: 100%; }

.panel { border-left: 1px solid var(--line); background: var(--page); }
.panel:focus-visible, .finished:focus-visible { outline: none; }
.panel > .scrolls { display: flex; flex-direction: column; gap: 12px; padding: 4px 20px 10px; overflow-wrap: anywhere; scroll-padding: 56px 0 30px; }
.panel > header { display: grid; flex: none; gap: 10px; max-height: 45%; padding: 16px 20px 10px; overflow: auto; overflow-wrap: anywhere; }
.panel > .scrolls > * { flex: none; }
.panel h2 { font-size: 16.5px; line-height: 1.35; white-space: pre-wrap; }
.panel > footer { padding: 6px 20px 11px; border-top: 1px solid var(--line); }
.about { height: 24px; overflow: hidden; color: var(--muted); font-size: 12.5px; text-overflow: ellipsis; white-space: nowrap; }
.about:empty { height: 5px; }
.panel > footer .buttons > button { padding: 8px 14px; }
.panel > footer .primary { min-width: 200px; opacity: 1; font-weight: 600; }
.reasons, .setback { display: grid; gap: 4px; padding: 8px 12px; border-radius: 7px; background: color-mix(in srgb, var(--tone) 11%, transparent); }
.reasons { --tone: var(--amber); font-size: 13.5px; list-style: none; white-space: pre-wrap; }
.setback { --tone: var(--red); box-shadow: inset 3px 0 var(--tone); }
.setback .facts dt { color: inherit; }
.panel .scrolls > .fields > fieldset:not(.list) { grid-template-columns: repeat(auto-fill, minmax(190px, 1fr)); gap: 10px 14px; }
.panel .scrolls > .fields > fieldset > :not(.field:has(.typed, select)) { grid-column: 1 / -1; }
.panel .field :is(select, .typed) { max-width: none; }
.panel .caption { font-size: 13.5px; }
.panel :is(label, legend) { position: relative; }
/* A field's description stands above the buttons, while that field has the focus. */
.panel .caption small { ${UNSEEN} }
/* A list whose items have a few plain values is a table, with the captions on its first row. */
.panel .list { gap: 6px; padding: 4px 6px 10px 12px; }
${ROW} { display: flex; gap: 6px; padding: 0; border: 0; }
${ROW} > .field { flex: 1; }
${ROW} > .field:has(textarea) { flex: 2.4; }
${ROW} > .field > label { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
${ROW} > .field > label .caption { color: var(--muted); font-size: 12.5px; }
${ROW} > legend, .item ~ ${ROW} > .field > label { ${UNSEEN} }
.panel .list > .item:has(> .fields > fieldset) > .remove { margin-top: 25px; }
.panel .list > .item ~ .item > .remove:last-child { margin-top: 1px; }
.was { color: var(--accent); font-weight: 500; }
.doubted { color: var(--amber); font-weight: 600; }
.field:has(.doubted) :is(input, select, textarea):not([aria-invalid="true"]) { border-color: var(--amber); background: color-mix(in srgb, var(--amber) 7%, var(--raised)); }
.field:has(.was) :is(input, select, textarea):not([aria-invalid="true"]) { border-color: var(--accent); background: var(--wash); }
.small-print { display: flex; margin-top: auto; font-size: 12px; }
.small-print a { margin-left: auto; color: var(--muted); }

.picker { display: grid; gap: 10px; }
.picker > input { position: sticky; top: 0; box-shadow: 0 -4px 0 4px var(--page), 0 2px 0 4px var(--page); padding: 8px 12px; border-color: var(--strong-line); }
[role="listbox"] { display: grid; gap: 5px; border-radius: 7px; }
[role="listbox"]:focus-visible { outline-offset: 3px; }
[role="option"] { display: flex; align-items: center; gap: 10px; padding: 7px 12px; border: 1px solid var(--line); border-radius: 7px; cursor: pointer; }
[role="option"].other { margin-block: -2px; padding-block: 4px; border-color: transparent; }
[role="option"]:not(.other) + .other { margin-top: 8px; }
[role="option"]:hover { border-color: var(--strong-line); }
[role="option"]::before { content: ""; flex: none; width: 15px; height: 15px; box-sizing: border-box; border: 1.5px solid var(--strong-line); border-radius: 50%; }
[role="option"] .label { flex: 1; }
[role="option"] small { color: var(--muted); }
[role="option"][aria-selected="true"] { border-color: var(--accent); background: var(--wash); font-weight: 600; }
[role="option"][aria-selected="true"]::before { border: 5px solid var(--accent); }
[role="option"][aria-selected="true"] :is(small, kbd) { color: var(--text); font-weight: 400; }

.toasts { position: absolute; bottom: 12px; left: 20px; display: grid; justify-items: start; gap: 8px; max-width: calc(100% - 40px); pointer-events: none; }
.toast {
  display: flex; align-items: center; gap: 14px; min-height: 44px; padding: 5px 16px; border-radius: 9px; pointer-events: auto;
  background: light-dark(#24252f, #33353f); color: #fff; box-shadow: 0 3px 14px #00000040; font-weight: 500;
}
.toast button { margin-right: -10px; border-color: transparent; background: none; color: #c3c5ff; }
.toast kbd { border-color: #ffffff50; color: #d9dae4; }
.toast.trouble { background: #9c1f28; }
.finished svg { width: 48px; margin-bottom: 8px; }
.finished circle { fill: var(--green); opacity: 0.16; }
.finished path { fill: none; stroke: var(--green); stroke-width: 3.2; stroke-linecap: round; stroke-linejoin: round; }
.finished h2 { color: var(--text); font-size: 19px; }
.finished button { margin-top: 18px; padding: 8px 14px; }

dialog { width: min(500px, 92vw); margin: auto; padding: 20px 22px; border: 1px solid var(--line); border-radius: 12px; background: var(--raised); color: inherit; font-size: 14.5px; }
dialog[open] { display: grid; justify-items: start; gap: 14px; }
dialog::backdrop { background: #00000066; }
dialog h3 { font-size: 16.5px; }
.keys { display: grid; grid-template-columns: auto 1fr; gap: 8px 18px; }
.keys > div { display: contents; }
.keys dt { display: flex; align-items: center; gap: 4px; }

/* Beside the form, a page would be too small to read. */
@media (max-width: 900px) {
  .bar { flex-wrap: wrap; }
  .task { grid-template: fit-content(45%) minmax(0, 1fr) / minmax(0, 1fr); }
  .source .scrolls { flex: 1 1 auto; }
  .tools { flex: none; }
  .papers { padding-bottom: 14px; }
  .panel { border-top: 1px solid var(--line); border-left: 0; }
  .panel > header { gap: 6px; padding-top: 10px; border-bottom: 1px solid var(--line); }
  .panel > .scrolls { padding-top: 10px; }
  .toasts { right: 20px; bottom: 9px; left: auto; justify-items: end; }
}
@media (max-width: 640px) {
  .bar h1 { flex: 1; }
  .figures { flex-basis: 100%; order: 1; }
  .toasts { bottom: 72px; }
}
`;
