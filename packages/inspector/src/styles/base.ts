// Colours, type and the controls that every view uses.
export const baseStyles = /* css */ `
:root {
  color-scheme: light dark;
  --page: light-dark(#ffffff, #131419);
  --side: light-dark(#f7f7fa, #0e0f13);
  --raised: light-dark(#ffffff, #1a1b22);
  --line: light-dark(#e3e4ea, #2a2c36);
  --strong-line: light-dark(#b9bcc9, #515566);
  --text: light-dark(#1c1d26, #e7e8ee);
  --muted: light-dark(#5b5f71, #999db0);
  --accent: light-dark(#5151cd, #a3a6ff);
  --green: light-dark(#136d42, #58cf94);
  --amber: light-dark(#8a5107, #f2b955);
  --red: light-dark(#b8232d, #ff8c8f);
  --blue: light-dark(#115cb8, #70b4ff);
  --wash: color-mix(in srgb, var(--accent) 11%, transparent);
  --sans: -apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, "Liberation Sans", sans-serif;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace;
  --tone: var(--muted);
}
.done, .tool { --tone: var(--green); }
.running, .download { --tone: var(--blue); }
.paused, .question, .repaired, .context { --tone: var(--amber); }
.failed, .crashed, .error { --tone: var(--red); }
.aborted, .queued { --tone: var(--muted); }
.model, .answer, .review, .cascade, .recalled, .cited { --tone: var(--accent); }

* { box-sizing: border-box; margin: 0; scrollbar-width: thin; scrollbar-color: var(--strong-line) transparent; }
body {
  display: grid; grid-template: 100vh / 300px minmax(0, 1fr);
  background: var(--page); color: var(--text);
  font: 13.5px/1.5 var(--sans);
}
main { display: flex; flex-direction: column; overflow: auto; }
h3 { font-size: 14px; }
a { color: var(--accent); }
code, pre, .code { font: 12.5px/1.55 var(--mono); }
small { font-size: 12px; }
[hidden] { display: none !important; }
.muted { color: var(--muted); font-weight: 400; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }

button, .button, input, select, textarea {
  padding: 5px 11px; border: 1px solid var(--line); border-radius: 7px;
  background: var(--raised); color: inherit; font: inherit;
}
::placeholder { color: var(--muted); opacity: 0.85; }
textarea { width: 100%; resize: vertical; }
button, .button { cursor: pointer; font-weight: 500; text-decoration: none; }
:is(button, .button):hover { border-color: var(--strong-line); }
button:is(:disabled, [aria-disabled="true"]) { opacity: 0.5; cursor: default; }
button.primary { border-color: #5b5bd6; background: #5b5bd6; color: #fff; }
button.link { padding: 0; border: 0; background: none; color: var(--accent); font: 500 12px var(--sans); }
button.link:hover { text-decoration: underline; }
.buttons { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
button.toggle { padding: 0 8px; border-radius: 10px; color: var(--tone); white-space: nowrap; }
button.toggle[aria-pressed="true"], .button[aria-current="true"] { border-color: var(--accent); background: var(--wash); color: var(--accent); }
[aria-invalid="true"] { border-color: var(--red); }
[tabindex="-1"]:not(a, button):focus-visible { outline-offset: -2px; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 10px; border-bottom: 1px solid var(--line); text-align: right; vertical-align: top; }
tr > :first-child { text-align: left; }
tbody th { font-weight: 400; }

.icon { flex: none; width: 16px; height: 16px; }
.icon circle { fill: var(--tone); opacity: 0.17; }
.icon path { fill: none; stroke: var(--tone); stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round; }
.icon.running { animation: spin 0.9s linear infinite; }
.tag {
  flex: none; padding: 1px 8px; border-radius: 10px;
  background: color-mix(in srgb, var(--tone) 13%, var(--page)); color: var(--tone);
  font-size: 11.5px; font-style: normal; font-weight: 600; white-space: nowrap;
}
.empty { max-width: 440px; margin: auto; padding: 32px 16px; color: var(--muted); text-align: center; }
.empty strong { color: var(--text); font-size: 15px; }
.empty p { margin-top: 6px; }
.late { animation: appear 0.2s 0.3s backwards; }
.lost {
  position: fixed; z-index: 2; top: 8px; left: 50%; translate: -50%; max-width: 90vw; padding: 7px 20px; border-radius: 8px;
  background: color-mix(in srgb, var(--red) 15%, var(--page)); color: var(--red);
}
.complaint { color: var(--red); white-space: pre-wrap; overflow-wrap: anywhere; }
.pager { display: flex; align-items: center; justify-content: space-between; gap: 10px; font-size: 12px; }
.pager span { color: var(--muted); }
.pager button { padding: 2px 9px; }

@keyframes spin { to { rotate: 360deg; } }
@keyframes appear { from { opacity: 0; } }
@keyframes pulse { 50% { stroke-opacity: 0.3; } }
@media (prefers-reduced-motion: reduce) { * { animation: none !important; } }
@media (max-width: 900px) { body { grid-template-columns: 240px minmax(0, 1fr); } }
@media (max-width: 640px) { body { display: block; } main { overflow: visible; } }
`;
