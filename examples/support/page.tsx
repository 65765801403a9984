/** @jsxImportSource react */
// Loads the chat from the server, and again whenever the connection has been lost.
import type { UIMessage } from "ai";
import { useCallback, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { Chat } from "./chat.tsx";

const RETRY_MS = 2000;

// The chat's id is in the address, so that a reload finds the same chat.
const id = new URLSearchParams(location.search).get("chat")?.replace(/[^\w-]/g, "") || crypto.randomUUID();
window.history.replaceState(null, "", `?chat=${id}`);

async function fetchHistory(): Promise<UIMessage[] | undefined> {
  const response = await fetch(`/api/chat/${id}`);
  return response.ok ? response.json() : undefined;
}

const textOf = ({ parts }: UIMessage) => parts.map((part) => (part.type === "text" ? part.text : "")).join("");

function Page() {
  const [loaded, setLoaded] = useState<{ key: string; history: UIMessage[] }>();
  const [isOffline, setIsOffline] = useState(false);
  const [draft, setDraft] = useState("");

  const load = useCallback(async (last?: UIMessage) => {
    const history = await fetchHistory().catch(() => undefined);
    setIsOffline(!history);
    if (!history) return void setTimeout(load, RETRY_MS, last);
    // A message that the server never got goes back into the box.
    if (last && !history.some((message) => message.id === last.id))
      setDraft((typed) => `${textOf(last)} ${typed}`.trim());
    setLoaded({ key: crypto.randomUUID(), history });
  }, []);
  useEffect(() => void load(), [load]);

  return (
    <>
      {isOffline && (
        <p className="offline" role="alert">
          Offline: the shop cannot be reached. Trying again…
        </p>
      )}
      {loaded && (
        <Chat key={loaded.key} history={loaded.history} onLost={load} {...{ id, isOffline, draft, setDraft }} />
      )}
    </>
  );
}

createRoot(document.querySelector("main") as HTMLElement).render(<Page />);
