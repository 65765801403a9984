// Why a run has stopped, and what can be done about it. It sits below the run, so that it pushes nothing aside.
import { useRef } from "preact/hooks";
import type { Address } from "../address.ts";
import { ChatBox } from "./chat.tsx";
import type { NoticeProps } from "./notice.tsx";
import { Questions } from "./questions.tsx";
import { Stopped } from "./stopped.tsx";
import { Waits } from "./waits.tsx";

export function Notices({ run: now, refresh, address }: NoticeProps & { address: Address }) {
  // A run that refuses an answer is "running" for a moment. Its form is hidden meanwhile, and keeps what was typed.
  const stopped = useRef(now);
  if (now.status !== "running") stopped.current = now;
  const run = stopped.current;
  const isPaused = run.status === "paused";
  return (
    <div class="notices" hidden={run !== now}>
      {run.problem && (
        <section class="notice failed" aria-label="Cannot resume">
          <h3>Today's code cannot resume this run</h3>
          <p class="text">{run.problem}</p>
        </section>
      )}
      {isPaused && <Questions run={run} refresh={refresh} first={Number(address.question) || 0} />}
      {isPaused && <Waits run={run} refresh={refresh} offset={Number(address.wait) || 0} />}
      {["failed", "crashed", "aborted"].includes(run.status) && <Stopped key={run.tag} run={run} refresh={refresh} />}
      {run.canChat && <ChatBox after={run} />}
    </div>
  );
}
