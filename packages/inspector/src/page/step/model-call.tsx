// One call of a model: its prompt, its reply, what was wrong with the reply, and what it cost.
import type { Json } from "@loopwright/base";
import type { Message } from "@loopwright/models";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ModelCall } from "../../views.ts";
import { confidenceText, duration, joinFacts, pathText, plural, usageText } from "../format.ts";
import { Images } from "../values/image.tsx";
import { imagesIn } from "../values/images.ts";
import { JsonTree, Value } from "../values/json-tree.tsx";
import { LongText } from "../values/long-text.tsx";
import { textOf } from "../values/message.ts";
import { Card, Part } from "./card.tsx";

export function ModelCallCard({
  call,
  where,
  unfinished,
}: {
  call: ModelCall;
  where: string;
  unfinished: ComponentChildren;
}) {
  const { request, reply, heal } = call;
  const isCutOff = reply?.finish === "length" || reply?.finish === "content_filter";
  const tags = (
    <>
      {request.purpose && !["answer", "reply"].includes(request.purpose) && (
        <span class="tag aborted">{request.purpose}</span>
      )}
      {!!reply?.usage.cacheHits && <span class="tag done">cache hit</span>}
      {isCutOff && <span class="tag failed">cut off: {reply.finish}</span>}
    </>
  );
  return (
    <Card
      kind="model"
      title={reply?.answeredBy ?? request.model}
      tags={tags}
      facts={joinFacts(
        where,
        confidenceText(call.confidence),
        reply && usageText(reply.usage),
        reply && duration(reply.ms),
      )}
    >
      <Prompt request={request} />
      <div class={heal ? "beside" : ""}>
        <Part label={reply?.error ? "error" : "reply"} tone={reply?.error ? "failed" : "reply"}>
          {!reply?.message && call.textSoFar && <Value value={call.textSoFar} />}
          {reply?.message ? <MessageBody message={reply.message} /> : !reply && unfinished}
          {reply?.error && <Value value={reply.error.message} />}
        </Part>
        {heal && <Healing heal={heal} />}
      </div>
    </Card>
  );
}

/** A conversation sends its history again with each call, so only what came after the model's last turn is unfolded. */
function Prompt({ request: { messages, tools, schema, settings } }: { request: ModelCall["request"] }) {
  const [whole, setWhole] = useState(false);
  const hidden = messages.findLastIndex(({ role }) => role === "assistant" || role === "system") + 1;
  const first = whole ? 0 : Math.min(hidden, messages.length - 1);
  const extras = Object.entries({ tools, schema, settings }).filter(([, value]) => value);
  const folded = [
    first > 0 && (first === 1 && messages[0]?.role === "system" ? "system prompt" : plural(first, "earlier message")),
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
  const text = textOf(message);
  const images = Array.isArray(message.content) ? imagesIn(message.content) : [];
  const calls = (message.role === "assistant" && message.tool_calls) || [];
  return (
    <>
      {text && <Value value={text} />}
      <Images urls={images} />
      {calls.map(({ id, function: { name, arguments: args } }) => (
        <div key={id} class="text code">
          <strong>{name}</strong>(<LongText text={args} />)
        </div>
      ))}
      {!text && !images.length && !calls.length && <p class="muted">(empty)</p>}
    </>
  );
}

function Healing({ heal: { attempt, repairs, problems } }: { heal: NonNullable<ModelCall["heal"]> }) {
  return (
    <Part
      label={`attempt ${attempt} ${problems.length ? "rejected" : "repaired"}`}
      tone={problems.length ? "failed" : "repaired"}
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
          <li key={repair}>Repaired: {repair}</li>
        ))}
      </ul>
    </Part>
  );
}
