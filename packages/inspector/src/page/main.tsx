import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RunList } from "../views.ts";
import { Empty, Pending } from "./parts.tsx";
import { linkTo, usePlace } from "./place.ts";
import { useLoaded } from "./requests.ts";
import { Run } from "./run.tsx";
import { type Filter, Runs } from "./runs.tsx";

function App() {
  const { run, row } = usePlace();
  const [filter, setFilter] = useState<Filter>({ status: "", prefix: "", offset: 0 });
  const [changes, setChanges] = useState(0);
  const list = useLoaded<RunList>("runs", { ...filter }, { every: 1500, version: changes });

  const newest = list.value?.runs[0]?.id;
  useEffect(() => {
    if (run === undefined && newest !== undefined) location.replace(linkTo(newest));
  }, [run, newest]);

  return (
    <>
      <Runs list={list} filter={filter} onFilter={setFilter} open={run} />
      <main>
        {list.error && (
          <p class="lost" role="alert">
            {list.error.message}
          </p>
        )}
        {run !== undefined ? (
          <Run key={run} id={run} row={row} onStatus={() => setChanges((count) => count + 1)} />
        ) : list.value && !newest ? (
          <Empty title="No runs yet">
            Start one with <code>loopwright run flow.ts</code>, or pass this store to <code>run</code>. It will appear
            here by itself.
          </Empty>
        ) : (
          !list.error && <Pending of={list} />
        )}
      </main>
    </>
  );
}

render(<App />, document.body);
