import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RunList, Setup } from "../views.ts";
import { ignoreHeldKeys } from "./actions/action-button.tsx";
import { Start } from "./actions/start.tsx";
import { linkTo, useAddress } from "./address.ts";
import { Runs } from "./list/runs.tsx";
import { useLoaded } from "./requests.ts";
import { Run } from "./run/run.tsx";
import { Memories } from "./views/memories.tsx";
import { Report } from "./views/report.tsx";
import { Empty, Pending } from "./widgets.tsx";

function App() {
  const address = useAddress();
  const { run, view, search, status, workflow, offset } = address;
  const [changes, setChanges] = useState(0);
  const list = useLoaded<RunList>("runs", { search, status, workflow, offset }, { every: 1500, version: changes });
  const setup = useLoaded<Setup>("setup", {}, { every: 15_000 }).value;

  const newest = list.value?.runs[0]?.id;
  const showsNothing = run === undefined && view === undefined;
  useEffect(() => {
    if (!showsNothing || !setup) return;
    if (setup.hasReport) location.replace(linkTo({ view: "report" }));
    else if (newest !== undefined) location.replace(linkTo({ run: newest }));
  }, [showsNothing, newest, setup]);

  function content() {
    if (view === "start") return setup && <Start own={setup.own} />;
    if (view === "report") return <Report address={address} />;
    if (view === "memories") return <Memories />;
    if (run !== undefined)
      return <Run key={run} id={run} address={address} onStatus={() => setChanges((count) => count + 1)} />;
    if (!list.value || newest) return !list.error && <Pending of={list} />;
    if (search || status || workflow || offset) return <Empty title="No run matches" />;
    return (
      <Empty title="No runs yet">
        Start one with <code>loopwright run flow.ts</code>, or pass this store to <code>run</code>. It will appear here
        by itself.
      </Empty>
    );
  }

  return (
    <>
      <Runs list={list.value} latest={list.latest} setup={setup} address={address} open={showsNothing ? newest : run} />
      <main>{content()}</main>
      {list.error && (
        <p class="lost" role="alert">
          {list.error.message}
        </p>
      )}
    </>
  );
}

ignoreHeldKeys();
render(<App />, document.body);
