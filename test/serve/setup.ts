// A handler on a store, with a plain caller and the AI SDK's own chat client.
import { AbstractChat, DefaultChatTransport, lastAssistantMessageIsCompleteWithApprovalResponses } from "ai";
import { memoryStore, type Store } from "loopwright";
import { handler } from "loopwright/serve";
import { onTestFinished, vi } from "vitest";

export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

/** Something that a node or a model waits at until the test opens it. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

/** Where the suites run. With `openStore`, a server is two instances that take requests in turn, each on its own store. */
export const deployment: { openStore?: () => Store } = {};

/** With a `store` of the test's own, it is always one instance. */
export function serve(served, { store: given, ...options } = {}) {
  const store = given ?? deployment.openStore?.() ?? memoryStore();
  const errors = [];
  const instances = [store, ...(deployment.openStore && !given ? [deployment.openStore()] : [])].map((own) =>
    handler(served, {
      store: own,
      basePath: "/api",
      user: (request) => request.headers.get("x-user"),
      onError: (error) => errors.push(error),
      graceMs: 0,
      ...options,
    }),
  );
  let requests = 0;
  const handle = Object.assign((request) => instances[requests++ % instances.length](request), {
    close: async () => void (await Promise.all(instances.map(({ close }) => close()))),
  });
  onTestFinished(handle.close);

  /** `raw` is sent as it is, and `body` as JSON. */
  function send(method, path, { body, raw = JSON.stringify(body), user = "ada", headers } = {}) {
    const all = { "content-type": "application/json", ...(user && { "x-user": user }), ...headers };
    return handle(new Request(`http://localhost/api${path}`, { method, body: raw, headers: all, duplex: "half" }));
  }
  async function call(method, path, options?) {
    const response = await send(method, path, options);
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, body: isJson ? JSON.parse(text) : text };
  }
  const get = (path, options?) => call("GET", path, options);
  const post = (path, body?, options?) => call("POST", path, { body, ...options });

  /** Opens a chat as a page does: it loads the history first. */
  async function openChat(id = "c1", user = "ada") {
    const transport = new DefaultChatTransport({
      api: "http://localhost/api",
      headers: { "x-user": user },
      fetch: (url, init) => handle(new Request(url, init)),
    });
    const state = stateOf((await get(`/${id}`, { user })).body);
    return new Chat({
      id,
      transport,
      state,
      sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
    });
  }

  /** Changes whenever anything in the store does. */
  const snapshot = async () => (await store.list()).map(({ id, status, revision }) => `${id} ${status} ${revision}`);

  return { handle, store, errors, send, call, get, post, openChat, snapshot };
}

class Chat extends AbstractChat {
  /** Answers the first open approval, and waits for the reply that follows. */
  async approve(approved, reason?) {
    const { approval } = this.lastMessage.parts.find(({ state }) => state === "approval-requested");
    await this.addToolApprovalResponse({ id: approval.id, approved, reason });
    await until(() => {
      const isUnsent = lastAssistantMessageIsCompleteWithApprovalResponses(this);
      if (this.status !== "error" && (this.status !== "ready" || isUnsent)) throw new Error("The reply goes on.");
    });
  }
}

function stateOf(messages) {
  return {
    messages,
    status: "ready",
    error: undefined,
    snapshot: structuredClone,
    pushMessage(message) {
      this.messages = [...this.messages, structuredClone(message)];
    },
    popMessage() {
      this.messages = this.messages.slice(0, -1);
    },
    replaceMessage(index, message) {
      this.messages = this.messages.with(index, structuredClone(message));
    },
  };
}

/** Each message as one line of what a page would show. */
export function shown(messages) {
  function describe({ type, text, state, output, errorText }) {
    if (type === "text") return text;
    if (type === "reasoning") return `(${text})`;
    if (type === "file") return "[file]";
    return `[${type.slice(5)}: ${state === "output-available" ? JSON.stringify(output) : (errorText ?? state)}]`;
  }
  return messages.map(({ parts }) =>
    parts
      .filter(({ type }) => type !== "step-start")
      .map(describe)
      .join(" "),
  );
}

export const userMessage = (text, id = crypto.randomUUID()) => ({ id, role: "user", parts: [{ type: "text", text }] });

/** The data of each server-sent event, with its id if it has one. */
export const eventsIn = (text) =>
  [...text.matchAll(/^(?:id: (\d+)\n)?data: (\{.*)$/gm)].map(([, id, data]) => ({
    ...JSON.parse(data),
    ...(id && { eventId: id }),
  }));
