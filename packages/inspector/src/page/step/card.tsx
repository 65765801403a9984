import type { ComponentChildren } from "preact";

export function Card(props: {
  kind: string;
  title: string;
  tags?: ComponentChildren;
  facts?: string;
  children: ComponentChildren;
}) {
  return (
    <article class="card" aria-label={`${props.kind} ${props.title}`}>
      <header>
        <span class={`tag ${props.kind}`}>{props.kind}</span>
        <strong>{props.title}</strong>
        {props.tags}
        <span class="muted facts">{props.facts}</span>
      </header>
      {props.children}
    </article>
  );
}

export function Part({ label, tone = "", children }: { label: string; tone?: string; children: ComponentChildren }) {
  return (
    <div class={`part ${tone}`}>
      <p class="overline">{label}</p>
      <div>{children}</div>
    </div>
  );
}
