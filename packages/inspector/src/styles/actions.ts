// Notices, and the box for a chat.
export const actionStyles = /* css */ `
.notices { flex: none; max-height: 46vh; overflow: auto; background: var(--page); }
.notice {
  display: grid; gap: 8px; padding: 11px 20px 13px; border-top: 1px solid var(--line); overflow-wrap: anywhere;
  background: color-mix(in srgb, var(--tone) 7%, transparent); box-shadow: inset 3px 0 var(--tone);
}
.notice h3 { color: var(--tone); }
.notice header { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 10px; }
.notice .pager { margin-left: auto; }
.notice header select { max-width: 240px; margin-left: auto; padding: 2px 6px; font-size: 12px; }
.notice header select + .pager { margin-left: 0; }
.notice.waits { position: sticky; z-index: 1; top: 0; padding-block: 7px; background: color-mix(in srgb, var(--tone) 14%, var(--page)); }
.asking { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 12px 28px; }
.asking > div, :is(div, form).answer { display: grid; align-content: start; gap: 9px; min-width: 0; }
.asking .card { max-height: 220px; overflow: auto; }
.prompt { font-size: 15px; font-weight: 500; }
.answer [aria-expanded="true"] { border-color: var(--accent); color: var(--accent); }
.answer > .buttons button::first-letter { text-transform: uppercase; }

.chat { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: end; gap: 8px; }
.notices .chat { padding: 11px 20px; border-top: 1px solid var(--line); }
.sheet { display: grid; align-content: start; gap: 12px; width: 100%; padding: 22px 24px; overflow-wrap: anywhere; }
.sheet > * { min-width: 0; }
.sheet.narrow { max-width: 720px; }

/* Beside a long form, the question stays in view. */
@media (min-width: 1000px) {
  .asking > div:first-child { position: sticky; top: 11px; align-self: start; }
}
@media (max-width: 640px) {
  .notices { position: sticky; bottom: 0; }
}
`;
