// Diffs, JSON trees, long texts and images.
export const valueStyles = /* css */ `
ins { background: color-mix(in srgb, var(--green) 14%, transparent); text-decoration: none; }
del { background: color-mix(in srgb, var(--red) 12%, transparent); text-decoration-color: var(--red); }

.blocks { padding: 0; }
.blocks > * { display: block; position: relative; padding: 2px 12px 2px 28px; text-decoration: none; }
.blocks > ::before { position: absolute; left: 11px; }
.blocks > ins::before { content: "+"; color: var(--green); }
.blocks > del::before { content: "−"; color: var(--red); }

.json { font: 12.5px/1.65 var(--mono); overflow-wrap: anywhere; }
.json .entry { display: flex; gap: 1ch; }
.json .key { flex: none; max-width: 50%; color: var(--accent); }
.json .key::after { content: ":"; color: var(--muted); }
.json .string { flex: 1; min-width: 0; white-space: pre-wrap; }
.json .switch { float: right; }
.json > .viewer { clear: both; }
.json .quoted:not(:has(.link))::before, .json .quoted:not(:has(.link))::after { content: '"'; color: var(--muted); }
.json .literal { color: var(--amber); }
.json summary { cursor: pointer; }
.json summary::marker { color: var(--muted); }
.json .within { margin-left: 3px; padding-left: 15px; border-left: 1px solid var(--line); }

.part > div > pre.padded { padding: 0; }

.viewer { display: flex; flex-direction: column; gap: 6px; min-height: 0; margin-top: 4px; white-space: normal; }
.find { display: flex; align-items: center; gap: 6px; font: 13px var(--sans); }
.find input { flex: 1; min-width: 0; }
.find small { white-space: nowrap; }
.find button:not(.link) { padding: 4px 9px; }
.pages { flex: 1; display: flex; min-height: 0; border: 1px solid var(--line); border-radius: 8px; background: var(--raised); }
.scroller { flex: 1; min-width: 0; max-height: 420px; padding: 10px 14px; overflow: auto; border-radius: 8px; }
.block { content-visibility: auto; contain-intrinsic-size: auto 1200px; white-space: pre-wrap; overflow-wrap: anywhere; }
.block.near { content-visibility: visible; }
.ticks { position: relative; width: 10px; margin: 4px 0; }
.ticks:empty { display: none; }
.ticks i { position: absolute; inset-inline: 1px; height: 2px; background: var(--mark); }
.ticks :is(.chosen, .current) { z-index: 1; height: 5px; }
mark { border-radius: 2px; background: color-mix(in srgb, var(--mark) 20%, transparent); color: inherit; }
:is(mark, .ticks i).quoted { --mark: var(--green); }
:is(mark, .ticks i):is(.unsure, .unseen) { --mark: var(--amber); }
:is(mark, .ticks i).match { --mark: var(--blue); }
.ticks i.chosen { --mark: var(--text); }
mark:is(.quoted, .unsure) { cursor: pointer; box-shadow: 0 1px var(--mark); }
mark:is(.chosen, .current) { background: color-mix(in srgb, var(--mark) 38%, transparent); outline: 2px solid var(--mark); }
.unseen-note { color: var(--amber); font: 600 12px/1.6 var(--sans); }

.images { display: flex; flex-wrap: wrap; gap: 8px; }
.card > .images { padding: 9px 12px; }
.images button { max-width: 100%; padding: 0; overflow: auto; background: #fff; cursor: zoom-in; line-height: 0; }
/* With no pointer events, the browser does not offer to open an SVG as a page of its own. */
.images img { max-width: 100%; max-height: 280px; pointer-events: none; }
.images [aria-pressed="true"] { cursor: zoom-out; }
.images [aria-pressed="true"] img { max-width: none; max-height: none; }
`;
