// An evaluation's reports.
export const reportStyles = /* css */ `
.report { max-width: 1180px; }
.report > header { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 10px; }
.report .file { position: relative; }
.report .file input { position: absolute; inset: 0; width: 100%; opacity: 0; cursor: pointer; }
.report .file:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 1px; }
.report .verdict { padding: 8px 12px; border-radius: 8px; background: var(--wash); }
.report th.indented { padding-left: 26px; }
.report select { max-width: 100%; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); gap: 20px 36px; }
.figures > * { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 20px; max-width: 600px; }
.figures h3 { padding: 4px 10px; }

.figures .plot { gap: 0; }
.plot text { fill: var(--muted); font-size: 14px; }
.plot .grid { stroke: var(--line); }
.plot polyline { fill: none; stroke: currentColor; stroke-width: 2.2; stroke-linejoin: round; }
.plot circle { fill: currentColor; stroke: var(--page); stroke-width: 1.5; }
.plot figcaption { padding: 4px 10px; font-size: 12.5px; }
.plot .key { width: 24px; height: 8px; margin-right: 7px; }
.series-0 { color: var(--accent); }
.series-1 { color: var(--amber); }
.series-2 { color: var(--green); }
.series-3 { color: var(--red); }
:is(.series-1, .series-3) polyline { stroke-dasharray: 6 3; }

.case-lists { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; margin-top: 10px; border-bottom: 1px solid var(--line); }
.case-lists .tabs { flex: 1 0 auto; align-self: end; gap: 16px; max-width: 100%; padding: 0; border: 0; }
.case-lists select { margin-bottom: 6px; padding-block: 3px; }
.answers { table-layout: fixed; }
.answers :is(th, td) { text-align: left; }
.answers thead th { color: var(--muted); font-size: 12px; }
.figures .answers tr > :last-child { width: 64px; text-align: right; }
.card .answers :is(th, td) { padding-inline: 12px; }
.card .answers tbody tr:last-child td { border: 0; font-size: 12.5px; }
.answers .wrong { background: color-mix(in srgb, var(--red) 9%, transparent); }
.answers .wrong > [role="img"] { float: right; color: var(--red); }
`;
