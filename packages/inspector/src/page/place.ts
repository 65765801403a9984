// The open run and step live in the address's fragment, so that links, reloads and the back button work.
import { useEffect, useState } from "preact/hooks";
import { searchOf } from "./requests.ts";

export function linkTo(run: string, row?: number): string {
  return `#${searchOf({ run, row })}`;
}

export function usePlace(): { run: string | undefined; row: number | undefined } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = () => setHash(location.hash);
    update();
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  const place = new URLSearchParams(hash.slice(1));
  return { run: place.get("run") ?? undefined, row: place.has("row") ? Number(place.get("row")) : undefined };
}
