// The controls for a field, each with the reasons why its value was refused. They keep whatever is typed.

import { type Issue, isObject, type Json } from "@loopwright/base";
import { useId, useState } from "preact/hooks";
import type { Path } from "../../views.ts";
import { joinFacts, pathText, startsWith } from "../format.ts";
import { type Field, indexOf, optionLabel, valueLabel } from "./fields.ts";

interface Props {
  field: Field;
  name: string;
  label: string;
  required: boolean;
  /** Their paths start at this field. */
  issues: readonly Issue[];
  /** The value that is filled in at first. */
  suggested?: Json | undefined;
  /** The members of an object to show at first. The others are folded away. */
  shownFirst?: readonly string[] | undefined;
}

const issuesIn = (issues: readonly Issue[], start: Path) =>
  issues
    .filter(({ path }) => startsWith(path, start))
    .map((issue) => ({ ...issue, path: issue.path.slice(start.length) }));

function Issues({ id, issues }: { id?: string; issues: readonly Issue[] }) {
  const lines = issues.map(({ path, message }) => (path.length ? `${pathText(path)}: ${message}` : message));
  return lines.length ? (
    <p id={id} class="complaint" role="alert">
      {lines.join("\n")}
    </p>
  ) : null;
}

function Caption({ field, label, required }: Props) {
  const notes = joinFacts(!required && "optional", field.kind === "json" && "JSON", field.schema.description);
  return (
    <span>
      {label} {notes && <small class="muted">{notes}</small>}
    </span>
  );
}

export function Control(props: Props) {
  const { field, name, label, issues, suggested } = props;
  const suggestedOption = indexOf(field, suggested);
  const [option, setOption] = useState(suggestedOption < 0 ? "" : String(suggestedOption));
  const id = useId();
  if (field.kind === "fixed") return <Issues issues={issues} />;
  if (field.kind === "object") return <Members {...props} field={field} />;

  const inner = field.kind === "union" && option ? field.options[Number(option)] : undefined;
  const own = inner ? [] : issues;
  const common = { name, "aria-invalid": own.length > 0, "aria-describedby": own.length ? id : undefined };
  const { default: fallback, type } = field.schema;
  const placeholder = fallback === undefined ? "" : valueLabel(fallback);
  const isText = field.kind === "text" && typeof suggested === "string";
  const defaultValue = isText ? suggested : (JSON.stringify(suggested, null, 2) ?? "");
  const labels =
    field.kind === "choice" ? field.values.map(valueLabel) : field.kind === "union" && field.options.map(optionLabel);
  return (
    <div class="control">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: each branch below is a control */}
      <label class="field">
        <Caption {...props} />
        {labels ? (
          <select {...common} value={option} onChange={(event) => setOption(event.currentTarget.value)}>
            <option value="">{placeholder ? `(${placeholder})` : "Choose…"}</option>
            {labels.map((text, index) => (
              <option key={index} value={index}>
                {text}
              </option>
            ))}
          </select>
        ) : field.kind === "number" ? (
          // An input of type "number" gives text that it cannot read as empty, which would pass for "left out".
          <input
            {...common}
            defaultValue={defaultValue}
            inputMode="decimal"
            autocomplete="off"
            placeholder={placeholder}
          />
        ) : (
          <textarea
            {...common}
            class={field.kind === "json" ? "code" : ""}
            rows={2}
            defaultValue={defaultValue}
            placeholder={placeholder || (type === "array" ? '["…", "…"]' : "")}
          />
        )}
      </label>
      <Issues id={id} issues={own} />
      {inner && (
        <Control
          key={option}
          field={inner}
          name={`${name}.${option}`}
          label={`${label}: value`}
          required
          issues={issues}
          suggested={option === String(suggestedOption) ? suggested : undefined}
        />
      )}
    </div>
  );
}

function Members(props: Props & { field: Field & { kind: "object" } }) {
  const { field, name, label, issues, shownFirst, suggested } = props;
  const { members } = field;
  const isFolded = (key: string) => shownFirst !== undefined && !shownFirst.includes(key);
  const controls = (folded: boolean) =>
    members.map(
      (member, index) =>
        isFolded(member.name) === folded && (
          <Control
            key={member.name}
            field={member.field}
            name={`${name}.${index}`}
            label={member.name}
            required={member.required}
            issues={issuesIn(issues, [member.name])}
            suggested={
              isObject(suggested) && Object.hasOwn(suggested, member.name) ? suggested[member.name] : undefined
            }
          />
        ),
    );
  const folded = members.filter((member) => isFolded(member.name));
  const ofNoMember = issues.filter(({ path }) => !members.some((member) => member.name === path[0]));
  return (
    <fieldset class={label ? "nested" : ""}>
      {label && (
        <legend>
          <Caption {...props} />
        </legend>
      )}
      {controls(false)}
      {folded.length > 0 && (
        <details open={folded.some((member) => issuesIn(issues, [member.name]).length > 0) || undefined}>
          <summary>Other fields: {folded.map((member) => member.name).join(", ")}</summary>
          <fieldset>{controls(true)}</fieldset>
        </details>
      )}
      <Issues issues={ofNoMember} />
    </fieldset>
  );
}
