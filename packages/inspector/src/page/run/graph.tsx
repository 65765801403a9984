// Draws the picture that the server laid out.
import { useState } from "preact/hooks";
import type { Picture, Point, RunView } from "../../views.ts";
import { formatNumber, samePath } from "../format.ts";

interface Props {
  run: RunView;
  chosen: readonly string[];
  onChoose: (path: readonly string[]) => void;
}

export function GraphPicture({ run, chosen, onChoose }: Props) {
  const { width, height, boxes, arrows, complete } = run.picture;
  const [fit, setFit] = useState(true);
  const draw = (group: boolean) =>
    boxes
      .filter((box) => box.group === group)
      .map((box) => <Box key={box.id} box={box} run={run} chosen={chosen} onChoose={onChoose} />);
  return (
    <section class={`graph ${fit ? "fit" : ""} ${complete ? "" : "growing"}`} aria-label="Graph">
      <header>
        <h3>Graph</h3>
        {!complete && <span class="muted">only the routes taken</span>}
        {(height > 380 || width > 380) && (
          <button type="button" class="link" onClick={() => setFit(!fit)}>
            {fit ? "Full size" : "Fit"}
          </button>
        )}
      </header>
      <div class="canvas">
        <svg width={width} height={height} viewBox={`0 0 ${width} ${height}`} aria-label="Nodes and routes">
          {["plain", "taken"].map((name) => (
            <marker
              key={name}
              id={name}
              refX="7"
              refY="4"
              markerWidth="8"
              markerHeight="8"
              markerUnits="userSpaceOnUse"
              orient="auto"
            >
              <path d="M0 0L8 4L0 8z" />
            </marker>
          ))}
          {draw(true)}
          {arrows.map(({ from, to, kind, visits, points }) => (
            <path
              key={from + to + kind}
              class={`arrow ${kind} ${visits ? "taken" : ""}`}
              d={curve(points)}
              marker-end={visits ? "url(#taken)" : "url(#plain)"}
            />
          ))}
          {arrows.flatMap(({ from, to, kind, lines, middle }) =>
            lines.map((line, index) => (
              <text
                key={from + to + kind + line}
                class="condition"
                x={middle.x}
                y={middle.y + (index - (lines.length - 1) / 2) * 14}
              >
                {line}
              </text>
            )),
          )}
          {draw(false)}
        </svg>
      </div>
    </section>
  );
}

function curve(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index ? "L" : "M"}${x} ${y}`;
      const last = index === points.length - 2;
      return `Q${x} ${y} ${last ? next.x : (x + next.x) / 2} ${last ? next.y : (y + next.y) / 2}`;
    })
    .slice(0, points.length > 2 ? -1 : undefined)
    .join("");
}

function Box({ box, run, chosen, onChoose }: Props & { box: Picture["boxes"][number] }) {
  const { x, y, width, height, kind, group, visits, current, path } = box;
  const marker = kind === "start" || kind === "end" || kind === "unknown";
  const classes = [
    "box",
    marker && "marker",
    kind,
    group && "group",
    visits && "visited",
    current && `current ${run.status}`,
  ];
  if (!marker && samePath(path, chosen)) classes.push("chosen");
  const times = `×${formatNumber(visits)}`;
  const shape = (
    <g class={classes.filter(Boolean).join(" ")} transform={`translate(${x} ${y})`}>
      <title>
        {kind === "unknown"
          ? "The targets cannot be read from the edge's code. Declare them: { to: [...], pick }"
          : box.name}
      </title>
      {kind === "each" && <rect x="4" y="-4" width={width} height={height} rx="8" />}
      <rect width={width} height={height} rx={marker ? 11 : 8} />
      <text x={group ? 12 : width / 2} y={group ? 16 : height / 2}>
        {box.caption}
      </text>
      {!marker && visits > 1 && (
        <g class="times" transform={`translate(${width - 6} 0)`}>
          <rect x={-5 - times.length * 3} y="-8" width={10 + times.length * 6} height="16" rx="8" />
          <text>{times}</text>
        </g>
      )}
    </g>
  );
  if (marker || !(visits || current)) return shape;
  const open = (event: Event) => {
    event.preventDefault();
    onChoose(path);
  };
  return (
    <a
      href={location.hash}
      aria-label={`${box.caption}${visits > 1 ? ` ${times}` : ""}: show its next visit`}
      onClick={open}
    >
      {shape}
    </a>
  );
}
