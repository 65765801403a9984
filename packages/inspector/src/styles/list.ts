// The list of runs.
export const listStyles = /* css */ `
.side {
  display: flex; flex-direction: column; gap: 7px; padding: 14px 10px 10px;
  border-right: 1px solid var(--line); background: var(--side);
}
.side h1 { display: flex; align-items: center; gap: 5px; padding: 0 4px 4px; font-size: 15px; }
.side h1 img { width: 24px; margin-right: 4px; }
.side .button { flex: auto; padding-inline: 6px; text-align: center; white-space: nowrap; }
.chips { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 3px; }
.chips button { padding: 2px 0; color: var(--muted); font-size: 11px; line-height: 1.3; }
.chips b { display: block; color: var(--text); font-size: 12px; font-variant-numeric: tabular-nums; }
.chips .none { background: none; }
.chips .none b { color: inherit; font-weight: 400; }
.chips [aria-pressed="true"] { border-color: var(--accent); background: var(--wash); color: var(--accent); }
.side .summary { flex: none; display: flex; align-items: center; justify-content: space-between; height: 18px; padding: 0 6px; font-size: 12px; }
.side ul { flex: 1; padding: 0; overflow: auto; list-style: none; }
.side li a {
  display: grid; grid-template: minmax(20px, auto) minmax(18px, auto) 18px / 16px minmax(0, 1fr) auto; align-items: center; gap: 0 8px;
  padding: 6px 9px; border-radius: 8px; color: inherit; text-decoration: none; outline-offset: -2px;
}
.side li a:hover, .row:hover { background: color-mix(in srgb, var(--muted) 9%, transparent); }
.side li a[aria-current="true"] { background: var(--wash); }
.side li a > :is(strong, span) { grid-column: 2; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.side li :is(code, time, small, span) { font-size: 11.5px; }
.side li a > strong { grid-column: 2 / -1; font-weight: 600; }
/* Runs that are compared are often alike, and differ only at the end of a title or an id. */
.side.comparing li a > :is(strong, span.muted) { white-space: normal; overflow-wrap: anywhere; }
.side li :is(time, small) { color: var(--muted); text-align: right; }
.side li a > .outcome { color: var(--tone); }
.side li .outcome:has(+ :empty) { grid-column: 2 / -1; }
.side li small:empty { display: none; }
.side li .tag { margin-right: 5px; }
.outdated, .side ul[aria-busy="true"] { opacity: 0.5; }
.outdated .icon { animation: none; }

@media (max-width: 640px) {
  .side { height: 480px; border-right: 0; border-bottom: 1px solid var(--line); }
}
`;
