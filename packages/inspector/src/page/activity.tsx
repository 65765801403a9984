// A card for each model call, tool call, question and failure of a step.
import type { Json } from "loopwright";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Activity } from "../views.ts";
import { count, duration, number, pathText, placeText } from "./format.ts";
import { JsonTree } from "./json-tree.tsx";
import { LongText } from "./parts.tsx";

type ModelCall = Extract<Activity, { kind: "model" }>;
type Message = ModelCall["request"]["messages"][number];

export function ActivityCard({ item, depth, live }: { item: Activity; depth: number; live: boolean }) {
  const where = placeText(item.path.slice(depth));
  const unfinished = <p class="muted">{live && !item.stopped ? "Waiting…" : "It did not finish."}</p>;
  switch (item.kind) {
    case "model": {
      const { request, reply, heal } = item;
      const { inputTokens, outputTokens } = reply?.usage ?? {};
      const tokens = inputTokens !== undefined && `${number(inputTokens)} in, ${number(outputTokens ?? 0)} out`;
      const cut = reply?.finish === "length" || reply?.finish === "content_filter";
      const facts = [where, cut && `cut off: ${reply.finish}`, tokens, reply && duration(reply.ms)];
      return (
        <Card kind="model" title={request.model} facts={facts}>
          <Prompt request={request} />
          <div class={heal ? "beside" : ""}>
            <Part label={reply?.error ? "error" : "reply"} tone={reply?.error ? "failed" : "reply"}>
              {reply?.message ? <MessageBody message={reply.message} /> : !reply && unfinished}
              {reply?.error && <Value value={reply.error.message} />}
            </Part>
            {heal && <Healing heal={heal} />}
          </div>
        </Card>
      );
    }
    case "tool": {
      const { call, outcome } = item;
      return (
        <Card kind="tool" title={call.tool} facts={[where, call.capability, outcome && duration(outcome.ms)]}>
          <Part label="arguments">
            <JsonTree value={call.args} />
          </Part>
          <Part label={outcome?.error === undefined ? "result" : "error"} tone={outcome?.error ? "failed" : "reply"}>
            {outcome ? <Value value={outcome.error ?? outcome.result ?? null} /> : unfinished}
          </Part>
        </Card>
      );
    }
    case "question":
      return (
        <Card kind="question" title={item.question.name} facts={[where]}>
          <Part label="asked">
            <Value value={item.question.prompt} />
            {item.question.data !== undefined && <JsonTree value={item.question.data} />}
          </Part>
          <Part label="answer" tone="reply">
            {item.answer === undefined ? <p class="muted">Not answered.</p> : <JsonTree value={item.answer} />}
          </Part>
        </Card>
      );
    case "failure":
      return (
        <Card kind="error" title={item.title} facts={[where]}>
          <Part label={item.error.code} tone="failed">
            <Value value={item.error.message} />
          </Part>
        </Card>
      );
    case "event":
      return (
        <Card kind="event" title={item.type} facts={[where]}>
          <div class="padded">
            <JsonTree value={item.fields} />
          </div>
        </Card>
      );
  }
}

function Card(props: {
  kind: string;
  title: string;
  facts: (string | false | undefined)[];
  children: ComponentChildren;
}) {
  return (
    <article class="card" aria-label={`${props.kind} ${props.title}`}>
      <header>
        <span class={`tag ${props.kind}`}>{props.kind}</span>
        <strong>{props.title}</strong>
        <span class="muted facts">{props.facts.filter(Boolean).join(" · ")}</span>
      </header>
      {props.children}
    </article>
  );
}

function Part({ label, tone = "", children }: { label: string; tone?: string; children: ComponentChildren }) {
  return (
    <div class={`part ${tone}`}>
      <h5>{label}</h5>
      <div>{children}</div>
    </div>
  );
}

function Value({ value }: { value: Json }) {
  if (typeof value !== "string") return <JsonTree value={value} />;
  return (
    <p class={/^\s*(```|[[{])/.test(value) ? "text code" : "text"}>
      <LongText text={value} />
    </p>
  );
}

/** A conversation sends its history again with each call, so only what came after the model's last turn is unfolded. */
function Prompt({ request: { messages, tools, schema, settings } }: { request: ModelCall["request"] }) {
  const [whole, setWhole] = useState(false);
  const hidden = messages.findLastIndex(({ role }) => role === "assistant" || role === "system") + 1;
  const first = whole ? 0 : Math.min(hidden, messages.length - 1);
  const extras = Object.entries({ tools, schema, settings }).filter(([, value]) => value);
  const folded = [
    first > 0 && (first === 1 && messages[0]?.role === "system" ? "system prompt" : count(first, "earlier message")),
    ...extras.map(([name]) => name),
  ].filter(Boolean);
  return (
    <>
      {(whole || folded.length > 0) && (
        <button type="button" class="link unfold" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? "Show less" : `Show ${folded.join(", ")}`}
        </button>
      )}
      {whole && extras.length > 0 && (
        <Part label="request">
          <JsonTree value={Object.fromEntries(extras) as Json} />
        </Part>
      )}
      {messages.slice(first).map((message, index) => (
        <Part key={first + index} label={message.role}>
          <MessageBody message={message} />
        </Part>
      ))}
    </>
  );
}

function MessageBody({ message }: { message: Message }) {
  const { content } = message;
  // An image is named and never fetched: the page loads nothing from outside.
  const texts =
    typeof content === "string"
      ? [content]
      : (content ?? []).map((part) =>
          part.type === "text" ? part.text : `(image) ${part.image_url?.url.slice(0, 120)}`,
        );
  const { tool_calls: calls = [], refusal } = message.role === "assistant" ? message : {};
  return (
    <>
      {texts.map((text, index) => text && <Value key={index} value={text} />)}
      {refusal && <p class="complaint">Refused: {refusal}</p>}
      {calls.map(({ id, function: { name, arguments: args } }) => (
        <p key={id} class="text code">
          <strong>{name}</strong>(<LongText text={args} />)
        </p>
      ))}
      {!texts.some(Boolean) && !refusal && !calls.length && <p class="muted">(empty)</p>}
    </>
  );
}

function Healing({ heal: { attempt, repairs, problems } }: { heal: NonNullable<ModelCall["heal"]> }) {
  return (
    <Part
      label={`attempt ${attempt} ${problems.length ? "rejected" : "mended"}`}
      tone={problems.length ? "failed" : "mended"}
    >
      <ul>
        {problems.map(({ path, message, expected, received }) => (
          <li key={pathText(path) + message}>
            {path.length > 0 && <code>{pathText(path)}</code>} <LongText text={message} />
            {expected !== undefined && <small class="muted">expected: {expected}</small>}
            {received !== undefined && <small class="muted">received: {received}</small>}
          </li>
        ))}
        {repairs.map((repair) => (
          <li key={repair}>Mended: {repair}</li>
        ))}
      </ul>
    </Part>
  );
}
