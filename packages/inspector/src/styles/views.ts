// A conversation, a grounded answer, two runs side by side, and memories.
export const viewStyles = /* css */ `
.memories { display: grid; align-content: start; gap: 12px; padding: 18px 24px; overflow: auto; overflow-wrap: anywhere; }
.memories > * { max-width: 820px; }
.memories .buttons input { flex: 1; }
.memories ul { padding: 0; list-style: none; }
.memories li { display: grid; grid-template-columns: 1fr auto; align-items: center; gap: 0 12px; padding: 8px 0; border-top: 1px solid var(--line); }
.memories li button { grid-area: 1 / 2 / 3; }
.forgotten { display: grid; gap: 6px; padding: 10px 12px; border-radius: 8px; background: var(--wash); }
.forgotten a { margin-left: 8px; }
.forgotten code { display: block; user-select: all; }
.conversation { gap: 14px; outline-offset: -2px; }
.message { flex: none; display: grid; grid-template-columns: minmax(0, 1fr); gap: 5px; }
.message > header { display: flex; align-items: baseline; gap: 8px; }
.message > header small { margin-left: auto; }
.message header a { font-size: 12px; }
.message:is(.user, .system) { padding: 8px 12px 10px; border-radius: 9px; background: var(--wash); }
.call > header { padding: 5px 12px 0; }
.call > .arguments { padding: 1px 12px 6px 37px; border: 0; color: var(--muted); }
.call > .arguments:has(.proposed) { color: inherit; }
.proposed { display: flex; align-items: baseline; gap: 8px; color: var(--muted); }
.proposed > small { flex: none; font-family: var(--sans); }
.call > .part { padding: 6px 12px 6px 37px; }
.call .clamped { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; }

.grounded { flex: 1; display: grid; grid-template: minmax(0, 1fr) / minmax(260px, 36%) minmax(0, 1fr); min-height: 0; }
.values { display: flex; flex-direction: column; border-right: 1px solid var(--line); }
.values > p { padding: 12px 20px 4px; }
.values > div { padding: 0 12px 16px; overflow: auto; }
.values h4 { padding: 12px 8px 4px; }
button.value {
  display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0 8px; width: 100%; margin-bottom: 3px;
  border-color: transparent; background: none; font-weight: 400; text-align: left; overflow-wrap: anywhere; outline-offset: -2px;
}
.value code { color: var(--muted); font-size: 11.5px; }
.value small { color: var(--tone); font-size: 11px; font-weight: 600; }
.value span { grid-column: 1 / -1; display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; }
button.value:is(.rejected, .unsure) { background: color-mix(in srgb, var(--tone) 10%, transparent); }
.value.rejected span { text-decoration: line-through; text-decoration-color: var(--red); }
button.value[aria-pressed="true"] { border-color: var(--tone); box-shadow: inset 3px 0 var(--tone); }
.value[aria-pressed="true"] span { -webkit-line-clamp: 20; }
.source { display: flex; flex-direction: column; gap: 4px; padding: 12px 20px 16px; }
.source .viewer { flex: 1; }
.source .scroller { max-height: none; padding: 16px 22px; font-size: 14px; line-height: 1.7; }
.evidence {
  flex: none; display: grid; align-items: center; min-height: 52px; padding: 5px 12px; border-radius: 8px; overflow-wrap: anywhere;
  background: color-mix(in srgb, var(--tone) 10%, transparent); box-shadow: inset 3px 0 var(--tone);
}

.panes.compare { grid-template-columns: minmax(380px, 44%) minmax(0, 1fr); }
.compare table { table-layout: fixed; margin-top: 6px; }
.compare tr > :first-child { padding-left: 20px; color: var(--muted); white-space: nowrap; }
.compare th a { display: block; overflow-wrap: anywhere; font: 11.5px var(--mono); }
.parting { padding: 10px 20px; border-bottom: 1px solid var(--line); background: var(--side); font-weight: 500; overflow-wrap: anywhere; }
.pairs { flex: 1; overflow: auto; }
.pairs > :is(p, .pager) { padding: 5px 20px; font-size: 12px; text-align: center; }
button.pair {
  display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 2px 16px; width: 100%; padding: 6px 14px;
  border-width: 0 0 1px; border-radius: 0; background: none; text-align: left; outline-offset: -2px;
}
button.pair[aria-pressed="true"] { background: var(--wash); box-shadow: inset 2px 0 var(--accent); }
.pair > :is(.muted, strong) { padding-left: 26px; }
.side-step { display: flex; align-items: center; gap: 6px; white-space: nowrap; }
.side-step .name { flex: 1; overflow: hidden; text-overflow: ellipsis; }
.differs { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 4px; padding-left: 26px; }


@media (max-width: 900px) {
  .grounded { grid-template: 32vh 62vh / minmax(0, 1fr); }
  .values { border-right: 0; border-bottom: 1px solid var(--line); }
  .compare .overview { height: auto; }
  .pairs { flex: none; max-height: 40vh; }
}
@media (max-width: 640px) {
  .conversation { flex: none; height: 70vh; }
}
`;
