// How the work is going, and the results so far.
import { useEffect, useState } from "preact/hooks";
import type { NodeStanding, Overview } from "../../desk-views.ts";
import { plainName } from "../form/fields.ts";
import { formatNumber, plural } from "../format.ts";
import { useLoaded } from "../requests.ts";
import { CloseButton, Dialog } from "../widgets.tsx";
import { KeysDialog } from "./keys.tsx";
import type { Session } from "./session.ts";

/** After a click on one of these buttons, the keys still go to the form. */
const keepFocus = (event: Event) => event.preventDefault();

export function Header({ session }: { session: Session }) {
  const { left, taken, saved } = session;
  const overview = useLoaded<Overview>("desk/overview", {}, { every: 15_000, version: taken }).value;
  const { workflow = "", standings = [], failed = 0 } = overview ?? {};
  const [showsKeys, setShowsKeys] = useState(false);
  useEffect(() => {
    document.title = `Review ${workflow}`;
  }, [workflow]);

  return (
    <header class="bar">
      <h1>{plainName(workflow) || "Review"}</h1>
      <ul class="figures">
        <li>{left === undefined ? overview && "Counting…" : <Figure value={formatNumber(left)} of="left" />}</li>
        {saved.done > 0 && (
          <li>
            <Figure value={formatNumber(saved.done)} of="done" />
          </li>
        )}
        {standings.map((standing) => (
          <Standing key={standing.node} {...standing} isNamed={standings.length > 1} />
        ))}
        {failed > 0 && <li class="complaint">{formatNumber(failed)} failed after the answer. The results say why.</li>}
      </ul>
      <div class="buttons">
        <button type="button" onMouseDown={keepFocus} onClick={() => setShowsKeys(true)}>
          Keys
        </button>
        <Download session={session} name={`${workflow}-results.xlsx`} />
      </div>
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
      {left !== undefined && <progress aria-label="Done" value={saved.done} max={Math.max(1, saved.done + left)} />}
    </header>
  );
}

const Figure = ({ value, of }: { value: string; of: string }) => (
  <>
    <strong>{value}</strong> {of}
  </>
);

function Standing({ node, share, needed, spotChecks, isNamed }: NodeStanding & { isNamed: boolean }) {
  const { checked, right } = spotChecks;
  // Rounded down, so that 100% means all.
  const percent = share > 0 && share < 0.01 ? "under 1%" : `${Math.floor(share * 100 + 1e-9)}%`;
  return (
    <>
      <li>
        {isNamed && `${plainName(node)}: `}
        <Figure value={percent} of="pass by themselves" />
        {share === 0 && !!needed && ` (that starts after about ${plural(needed, "more check")})`}
      </li>
      {checked > 0 && (
        <li>
          <Figure value={`${formatNumber(right)} of ${formatNumber(checked)}`} of="spot checks were right" />
        </li>
      )}
    </>
  );
}

function Download({ session, name }: { session: Session; name: string }) {
  const [state, setState] = useState<{ isBusy?: boolean; problem?: string }>({});

  async function download() {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      if (!(await session.sendAll()))
        throw new Error("Some of your answers have not been sent yet. Try again shortly.");
      const response = await fetch("api/desk/results");
      if (!response.ok) throw new Error(await response.text());
      const href = URL.createObjectURL(await response.blob());
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      setState({});
    } catch (error) {
      setState({ problem: error instanceof TypeError ? "The desk is not answering." : (error as Error).message });
    }
  }

  return (
    <>
      <button type="button" aria-disabled={!!state.isBusy} onMouseDown={keepFocus} onClick={download}>
        {state.isBusy ? "Writing the sheet…" : "Download results"}
      </button>
      {state.problem && (
        <Dialog title="The results could not be downloaded" onClose={() => setState({})}>
          <p>{state.problem}</p>
          <CloseButton>Close</CloseButton>
        </Dialog>
      )}
    </>
  );
}
