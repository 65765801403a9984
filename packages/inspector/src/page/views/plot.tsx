// The share of cases that is taken, surest first, against how right they are: one line for each variant.
import type { ReportView } from "../../report-views.ts";

export function SharePlot({ plot }: { plot: NonNullable<ReportView["plot"]> }) {
  return (
    <figure class="plot">
      <h3>The score of the surest answers</h3>
      <svg
        viewBox={plot.viewBox}
        role="img"
        aria-label="The score of the surest answers, against their share of all cases"
      >
        <path class="grid" d={plot.grid} />
        {plot.labels.map(({ text, x, y, anchor }) => (
          <text key={`${x} ${y}`} x={x} y={y} text-anchor={anchor}>
            {text}
          </text>
        ))}
        {plot.lines.map(({ points, dot }, index) => (
          <g key={index} class={`series-${index % 4}`}>
            <polyline points={points} />
            {dot && <circle cx={dot.x} cy={dot.y} r={5} />}
          </g>
        ))}
      </svg>
      <figcaption>
        {plot.lines.map(({ title, dot }, index) => (
          <p key={index}>
            <svg class={`key series-${index % 4}`} viewBox="0 0 24 8" aria-hidden="true">
              <polyline points="0,4 24,4" />
            </svg>
            {title} <span class="muted">{dot?.caption}</span>
          </p>
        ))}
      </figcaption>
    </figure>
  );
}
