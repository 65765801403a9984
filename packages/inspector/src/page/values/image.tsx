import { useState } from "preact/hooks";

/** An `<img>` runs no script and loads nothing, even from an SVG, so it is the only way that images are shown. */
export function Images({ urls }: { urls: readonly string[] }) {
  return urls.length ? (
    <div class="images">
      {urls.map((url, index) => (
        <Image key={index} url={url} />
      ))}
    </div>
  ) : null;
}

function Image({ url }: { url: string }) {
  const [fullSize, setFullSize] = useState(false);
  const [broken, setBroken] = useState(false);
  if (broken) return <span class="muted">(an image that cannot be read)</span>;
  return (
    <button
      type="button"
      title="Switch between fitted and full size"
      aria-pressed={fullSize}
      onClick={() => setFullSize(!fullSize)}
    >
      <img src={url} alt="Held by the run" onError={() => setBroken(true)} />
    </button>
  );
}
