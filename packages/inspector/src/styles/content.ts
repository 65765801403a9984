// The chosen step: its cards, JSON trees and diffs, and the dialog for a fork.
export const contentStyles = /* css */ `
.detail { display: flex; flex-direction: column; }
.detail > header { display: flex; align-items: center; gap: 9px; min-height: 46px; padding: 10px 20px 0; }
.detail > header h3 { font-size: 16px; overflow-wrap: anywhere; }
.detail > header button { flex: none; margin-left: auto; }
.tabs { display: flex; gap: 20px; padding: 0 20px; border-bottom: 1px solid var(--line); }
.tabs button {
  margin-bottom: -1px; padding: 7px 0; border: 0; border-bottom: 2px solid transparent; border-radius: 0;
  background: none; color: var(--muted);
}
.tabs [aria-pressed="true"] { border-color: var(--accent); color: var(--text); }
.content { flex: 1; display: flex; flex-direction: column; gap: 10px; padding: 8px 20px 24px; overflow: auto; }
.content > :is(h4, p) { margin-top: 6px; }

.card { flex: none; border: 1px solid var(--line); border-radius: 9px; background: var(--raised); overflow: hidden; }
.card > header { display: flex; flex-wrap: wrap; align-items: center; gap: 0 9px; padding: 7px 12px; }
.card > header + * { border-top: 1px solid var(--line); }
.facts { margin-left: auto; font-size: 12px; }
.padded { padding: 9px 12px; }
pre, .text { white-space: pre-wrap; overflow-wrap: anywhere; }
.card > button.unfold {
  display: block; width: 100%; padding: 6px 12px 0; border-top: 1px solid var(--line); border-radius: 0;
  text-align: left; outline-offset: -2px;
}
.part { min-width: 0; padding: 7px 12px 9px; }
.part h5 { color: var(--muted); font-size: 10.5px; letter-spacing: 0.05em; text-transform: uppercase; }
.part > div { display: grid; gap: 4px; margin-top: 1px; }
.part ul { padding: 0; list-style: none; overflow-wrap: anywhere; }
.part li small { display: block; }
.part li code::after { content: ":"; }
.part li code { color: var(--tone); font-weight: 600; }
.part.reply { background: color-mix(in srgb, var(--accent) 5%, transparent); }
.part:is(.failed, .mended) { background: color-mix(in srgb, var(--tone) 9%, transparent); }
.part:is(.failed, .mended) h5 { color: var(--tone); }
.beside { display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); }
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
.json .string { white-space: pre-wrap; }
.json .string::before, .json .string::after { content: '"'; color: var(--muted); }
.json .literal { color: var(--amber); }
.json summary { cursor: pointer; }
.json summary::marker { color: var(--muted); }
.json .within { margin-left: 3px; padding-left: 15px; border-left: 1px solid var(--line); }

dialog {
  width: min(720px, 92vw); margin: auto; padding: 20px; border: 1px solid var(--line); border-radius: 12px;
  background: var(--page); color: inherit; box-shadow: 0 20px 60px #0005;
}
dialog::backdrop { background: #0007; }
dialog form { display: grid; gap: 11px; }
dialog h3 { font-size: 17px; }
`;
