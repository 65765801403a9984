// The fields of a form.
export const formStyles = /* css */ `
.fields, fieldset { display: grid; align-content: start; gap: 9px; min-width: 0; }
fieldset { padding: 0; border: 0; }
fieldset.nested { padding: 6px 12px 12px; border: 1px solid color-mix(in srgb, var(--strong-line) 60%, transparent); border-radius: 8px; }
fieldset:empty, .fields:has(> fieldset:empty), .field .below:empty { display: none; }
fieldset summary { margin-bottom: 6px; color: var(--muted); cursor: pointer; }
legend { padding: 0 4px; margin-left: -4px; }
.field, .field .below { display: grid; align-content: start; gap: 2px; min-width: 0; }
.field .below { justify-items: start; }
:is(.field label, legend) .caption { font-weight: 500; }
.field :is(input, select, textarea):not([aria-invalid="true"]) { border-color: var(--strong-line); }
.field textarea { field-sizing: content; min-height: 32px; max-height: 40vh; resize: none; }
.field select, .field .typed { width: 100%; max-width: 320px; }
.field .typed { position: relative; }
.field .typed > input { width: 100%; }
.field .typed:has(.calendar) > input { padding-right: 34px; }
.calendar, .calendar input { position: absolute; top: 0; right: 0; height: 100%; }
.calendar input { width: 100%; padding: 0; visibility: hidden; }
.calendar button { display: flex; align-items: center; height: 100%; padding: 0 9px; border: 0; background: none; }
.calendar svg { width: 15px; fill: none; stroke: var(--muted); stroke-width: 1.3; stroke-linejoin: round; }

.list > .item { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: start; gap: 6px; }
/* The list's own caption says what its plain items are. Theirs are for screen readers. */
.list > .item > .fields > .field > label { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.list > .item > .fields { position: relative; }
.list > .item > .fields > fieldset:not(.list) { grid-template-columns: repeat(auto-fit, minmax(min(130px, 100%), 1fr)); }
.list > .item > .fields > fieldset > :not(.field) { grid-column: 1 / -1; }
.list > .item:has(> .fields > fieldset) > .remove { margin-top: 10px; }
.list .remove { width: 32px; height: 32px; padding: 0; border-color: transparent; background: none; color: var(--muted); font-size: 17px; }
.list .remove:hover { color: var(--red); }
fieldset > button.link { justify-self: start; }
.list > .add { justify-self: start; padding: 2px 10px; font-size: 12.5px; }
`;
