// A run's heading, graph and timeline.
export const runStyles = /* css */ `
.heading {
  display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 8px 24px;
  padding: 13px 20px; border-bottom: 1px solid var(--line); overflow-wrap: anywhere;
}
.heading > div { flex: 1 1 300px; min-width: 0; }
.heading h2 { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 10px; font-size: 19px; }
.heading h2 > :is(button, .button) { padding: 1px 9px; font-size: 12px; }
.heading h2 > .tag { min-width: 62px; text-align: center; }
.heading dialog { font-size: 13.5px; font-weight: 400; }
.heading p { font-size: 12.5px; }
.heading dl { display: flex; flex-wrap: wrap; gap: 4px 22px; }
.heading dt { color: var(--muted); font-size: 11.5px; }
.heading dd { font-size: 16px; font-weight: 600; font-variant-numeric: tabular-nums; }

.panes { flex: 1; display: grid; grid-template: minmax(0, 1fr) / minmax(350px, 37%) minmax(0, 1fr); min-height: 0; }
.panes.showing-source { grid-template-columns: minmax(0, 1fr); }
.overview { display: flex; flex-direction: column; min-width: 0; overflow: hidden; border-right: 1px solid var(--line); }
.overview header { display: flex; align-items: baseline; gap: 8px; padding: 9px 14px 5px 20px; font-size: 11.5px; }
.overview h3, h4 { color: var(--muted); font-size: 11px; letter-spacing: 0.06em; text-transform: uppercase; }

.graph {
  flex: 0 1 auto; display: flex; flex-direction: column; max-height: 38vh; min-height: 0;
  border-bottom: 1px solid var(--line); background: var(--side);
}
.graph header button { margin-left: auto; }
.canvas { display: flex; min-height: 0; overflow: auto; }
.canvas svg { flex: none; margin: auto; }
.graph.growing { height: 28vh; }
.graph:not(.fit) { height: auto; max-height: 80%; }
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
.box.marker.visited > rect, .times rect { fill: var(--accent); }
.box.marker.visited > text, .canvas .times text { fill: var(--page); font-size: 10.5px; font-weight: 600; }
.box.unknown > rect, .arrow.error { stroke-dasharray: 4 3; }
.arrow { fill: none; stroke: var(--strong-line); stroke-width: 1.2; }
.arrow.taken { stroke: var(--accent); stroke-width: 1.7; }
#plain { fill: var(--strong-line); }
#taken { fill: var(--accent); }
.canvas .condition { font-size: 11px; stroke: var(--side); stroke-width: 7; stroke-linejoin: round; paint-order: stroke; }

.timeline { flex: 1; display: flex; flex-direction: column; min-height: 124px; }
.rows { flex: 1 1 0; overflow: auto; overflow-anchor: none; outline: none; }
.row { display: flex; align-items: center; gap: 6px; padding: 0 14px 0 8px; cursor: pointer; white-space: nowrap; }
.row[aria-selected="true"] { background: var(--wash); box-shadow: inset 2px 0 var(--accent); }
.rows:focus-visible [aria-selected="true"] { outline: 2px solid var(--accent); outline-offset: -2px; }
.row .notes { flex: 1 1 0; display: flex; align-items: center; gap: 5px; min-width: 0; overflow: hidden; }
.row .name { overflow: hidden; text-overflow: ellipsis; font-weight: 500; }
.row small:not(.tag), .ordinal, .column { color: var(--muted); font-size: 11.5px; font-variant-numeric: tabular-nums; }
.row .tools { overflow: hidden; text-overflow: ellipsis; font-family: var(--mono); }
.ordinal { flex: none; min-width: 20px; text-align: right; }
.twist { flex: none; display: grid; place-content: center; width: 12px; height: 100%; }
[aria-expanded] > .twist::before {
  content: ""; width: 5px; height: 5px; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg;
}
[aria-expanded="true"] > .twist::before { rotate: 45deg; }
.column { flex: none; position: relative; min-width: 50px; margin-left: auto; text-align: right; }
.column + .column { min-width: 64px; margin-left: 0; }
.timeline > header { align-items: center; height: 34px; }
.column i { position: absolute; right: 0; bottom: -2px; height: 2px; background: var(--accent); opacity: 0.55; }

@media (max-width: 900px) {
  .panes { display: flex; flex-direction: column; overflow: auto; }
  .panes > *, .panes .content:not(.conversation) { flex: none; }
  .graph { max-height: 22vh; }
  .overview { height: 42vh; border-right: 0; border-bottom: 1px solid var(--line); }
  .showing-conversation .overview { order: 1; }
  .showing-conversation .detail { height: 100%; min-height: 260px; }
}
`;
