// The chosen step: its tabs and cards, and dialogs.
export const stepStyles = /* css */ `
.detail { display: flex; flex-direction: column; min-width: 0; min-height: 0; }
.detail > header > .muted { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.detail > header { display: flex; align-items: center; gap: 9px; min-height: 46px; padding: 10px 20px 0; }
.detail > header h3 { flex: none; max-width: 55%; font-size: 16px; overflow-wrap: anywhere; }
.detail > header button { flex: none; margin-left: auto; }
.tabs { display: flex; gap: 20px; padding: 0 20px; border-bottom: 1px solid var(--line); }
.tabs button {
  margin-bottom: -1px; padding: 7px 0; border: 0; border-bottom: 2px solid transparent; border-radius: 0;
  background: none; color: var(--muted);
}
.tabs [aria-pressed="true"] { border-color: var(--accent); color: var(--text); }
.content { flex: 1; display: flex; flex-direction: column; gap: 10px; padding: 8px 20px 24px; overflow: auto; }
.toolbar { display: flex; align-items: center; justify-content: space-between; gap: 10px; padding: 8px 20px; border-bottom: 1px solid var(--line); }
.content > :is(h4, p) { margin-top: 6px; }

.card { flex: none; border: 1px solid var(--line); border-radius: 9px; background: var(--raised); overflow: hidden; }
.card > header { overflow-wrap: anywhere; display: flex; flex-wrap: wrap; align-items: center; gap: 0 9px; padding: 7px 12px; }
.card > header + * { border-top: 1px solid var(--line); }
.facts { margin-left: auto; font-size: 12px; }
.padded { padding: 9px 12px; }
pre, .text { white-space: pre-wrap; overflow-wrap: anywhere; }
.card > button.unfold {
  display: block; width: 100%; padding: 6px 12px 0; border-top: 1px solid var(--line); border-radius: 0;
  text-align: left; outline-offset: -2px;
}
.part { min-width: 0; padding: 7px 12px 9px; }
.overline { color: var(--muted); font-size: 10.5px; font-weight: 700; letter-spacing: 0.05em; text-transform: uppercase; }
.part > div:not(.text) { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; margin-top: 1px; }
.part ul { padding: 0; list-style: none; overflow-wrap: anywhere; }
.part li small { display: block; }
.part li code::after { content: ":"; }
.part li code { color: var(--tone); font-weight: 600; }
.part.reply { background: color-mix(in srgb, var(--accent) 5%, transparent); }
.part:is(.failed, .repaired) { background: color-mix(in srgb, var(--tone) 9%, transparent); }
.part:is(.failed, .repaired) > .overline { color: var(--tone); }
.beside { display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); }

.found { display: grid; gap: 8px; padding: 9px 12px; list-style: none; }
.found li { padding-left: 10px; border-left: 2px solid var(--strong-line); overflow-wrap: anywhere; }
.looked-up summary { width: fit-content; color: var(--muted); font-size: 12.5px; cursor: pointer; }
.looked-up .found { padding: 6px 0 2px 2px; }
.download { display: flex; align-items: center; gap: 10px; font-variant-numeric: tabular-nums; }
.download progress { flex: 0 1 260px; accent-color: var(--blue); }
.remarks { flex: none; display: grid; gap: 3px; max-height: 30vh; padding: 8px 20px; overflow: auto; background: color-mix(in srgb, var(--tone) 9%, transparent); }
.remarks summary { cursor: pointer; }
.conversation .remarks { max-height: none; padding: 8px 12px; border-radius: 9px; }

dialog {
  width: min(720px, 92vw); margin: auto; padding: 20px; border: 1px solid var(--line); border-radius: 12px;
  background: var(--page); color: inherit; box-shadow: 0 20px 60px #0005;
}
dialog::backdrop { background: #0007; }
dialog[open] { display: grid; gap: 11px; }
dialog h3 { font-size: 17px; }
`;
