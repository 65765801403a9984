// A run's heading, notices, graph and timeline.
export const runStyles = /* css */ `
.heading {
  display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 8px 24px;
  padding: 13px 20px; border-bottom: 1px solid var(--line); overflow-wrap: anywhere;
}
.heading h2 { display: flex; align-items: center; gap: 10px; font-size: 19px; }
.heading p { font-size: 12.5px; }
.heading dl { display: flex; gap: 28px; }
.heading dt { color: var(--muted); font-size: 11.5px; }
.heading dd { font-size: 16px; font-weight: 600; font-variant-numeric: tabular-nums; }

.notices { flex: none; max-height: 52vh; overflow: auto; border-bottom: 1px solid var(--line); }
.notice {
  display: grid; gap: 8px; padding: 13px 20px 15px;
  background: color-mix(in srgb, var(--tone) 7%, transparent); box-shadow: inset 3px 0 var(--tone);
}
.notice h3 { color: var(--tone); }
.notice > header { display: flex; align-items: baseline; gap: 10px; }
.notice .pager { margin-left: auto; }
.asking { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 12px 28px; }
.asking > div, .answer, fieldset { display: grid; align-content: start; gap: 9px; min-width: 0; }
.asking .card { max-height: 220px; overflow: auto; }
.prompt { font-size: 15px; font-weight: 500; }
.answer [aria-expanded="true"] { border-color: var(--accent); color: var(--accent); }
.answer button::first-letter { text-transform: uppercase; }
.field { display: grid; gap: 2px; font-weight: 500; }
.field :is(input, select, textarea) { font-weight: 400; }
fieldset { padding: 0; border: 0; }
fieldset.nested { padding: 6px 12px 12px; border: 1px solid var(--line); border-radius: 8px; }

.panes { flex: 1; display: grid; grid-template: minmax(0, 1fr) / minmax(330px, 34%) minmax(0, 1fr); min-height: 300px; }
.overview { display: flex; flex-direction: column; border-right: 1px solid var(--line); }
.overview header { display: flex; align-items: baseline; gap: 8px; padding: 9px 14px 5px 20px; font-size: 11.5px; }
.overview h3, h4 { color: var(--muted); font-size: 11px; letter-spacing: 0.06em; text-transform: uppercase; }

.graph {
  display: flex; flex-direction: column; max-height: 52%; min-height: 0;
  border-bottom: 1px solid var(--line); background: var(--side);
}
.graph header button { margin-left: auto; }
.canvas { display: flex; min-height: 0; overflow: auto; }
.canvas svg { flex: none; margin: auto; }
.graph:not(.fit) { max-height: 80%; }
.fit .canvas svg { flex: 0 1 auto; min-width: 0; height: auto; max-height: 100%; margin: 0 auto; }
.canvas text { fill: var(--muted); font-size: 12.5px; text-anchor: middle; dominant-baseline: central; }
.canvas a { text-decoration: none; }
.box > rect { fill: var(--raised); stroke: var(--strong-line); }
.box.visited > rect { stroke: var(--accent); }
.box:is(.visited, .current) > text { fill: var(--text); font-weight: 600; }
.box.chosen > rect { fill: color-mix(in srgb, var(--accent) 16%, var(--raised)); stroke-width: 2; }
.box.current > rect { fill: color-mix(in srgb, var(--tone) 15%, var(--raised)); stroke: var(--tone); stroke-width: 2; }
.box.current.running > rect { animation: pulse 1.3s infinite; }
.box.group > rect { fill-opacity: 0.45; }
.box.group > text { text-anchor: start; }
.box.marker > text { font-size: 11px; }
.box.marker.visited > rect, .tally rect { fill: var(--accent); }
.box.marker.visited > text, .canvas .tally text { fill: var(--page); font-size: 10.5px; font-weight: 600; }
.box.unknown > rect, .arrow.error { stroke-dasharray: 4 3; }
.arrow { fill: none; stroke: var(--strong-line); stroke-width: 1.2; }
.arrow.taken { stroke: var(--accent); stroke-width: 1.7; }
#plain { fill: var(--strong-line); }
#taken { fill: var(--accent); }
.canvas .condition { font-size: 11px; stroke: var(--side); stroke-width: 7; stroke-linejoin: round; paint-order: stroke; }

.timeline { flex: 1; display: flex; flex-direction: column; min-height: 0; }
.rows { flex: 1 1 0; overflow: auto; overflow-anchor: none; outline: none; }
.row { display: flex; align-items: center; gap: 6px; padding: 0 14px 0 8px; cursor: pointer; white-space: nowrap; }
.row[aria-selected="true"] { background: var(--wash); box-shadow: inset 2px 0 var(--accent); }
.rows:focus-visible [aria-selected="true"] { outline: 2px solid var(--accent); outline-offset: -2px; }
.row .name { overflow: hidden; text-overflow: ellipsis; font-weight: 500; }
.row small:not(.tag), .ordinal, .column { color: var(--muted); font-size: 11.5px; font-variant-numeric: tabular-nums; }
.row .tools { flex: 1 1 0; overflow: hidden; text-overflow: ellipsis; font-family: var(--mono); }
.ordinal { flex: none; min-width: 20px; text-align: right; }
.twist { flex: none; display: grid; place-content: center; width: 12px; height: 100%; }
[aria-expanded] > .twist::before {
  content: ""; width: 5px; height: 5px; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg;
}
[aria-expanded="true"] > .twist::before { rotate: 45deg; }
.column { flex: none; position: relative; min-width: 60px; margin-left: auto; text-align: right; }
.column.tokens { min-width: 46px; margin-left: 0; }
.column i { position: absolute; right: 0; bottom: -2px; height: 2px; background: var(--accent); opacity: 0.55; }

@media (max-width: 900px) {
  .panes { display: block; }
  .overview { height: 620px; border-bottom: 1px solid var(--line); }
}
`;
