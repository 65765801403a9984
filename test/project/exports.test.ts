import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import base from "../../tsconfig.base.json" with { type: "json" };

// Each name here is a promise to users: add one with care, and never remove one.
const PUBLIC = {
  loopwright: {
    values:
      "WorkflowError each isPause memoryStore parallel parseDuration registerErrorClass runQueue runReader tap toStream workflow",
    types: `Awaitable Change Clock Context Deps Emitted ErrorCode EventMap Failure ForkOptions Frozen Graph GraphEdge
      GraphNode Into Json JsonObject Node Question ResumeOptions RunEvent RunFilter RunOptions RunQueue
      RunResult RunStatus RunStream RunSummary Schema StepOptions Store StoredRecord StoredRun TraceEntry
      Update Usage Wait Workflow`,
  },
  "loopwright/sqlite": { values: "sqliteStore", types: "SqliteOptions" },
  "loopwright/postgres": { values: "postgresStore", types: "PostgresOptions" },
  "loopwright/nodes": {
    values: `ModelError agent askInTerminal cascade checkedAnswers classifier classify
      cost embed embeddingModel fallback file filesystem generate
      knowledge memories memory model modelCache providers shell standingOf structured text tool wikipedia`,
    types: `Agent AgentOptions AgentResult AgentState Approval Approve AssistantMessage Attempt Capability
      ContentPart Delta Embedded EmbeddingModel EmbeddingModelChoice EmbeddingModelOptions
      FilesystemOptions Generated Message Model ModelCache ModelChoice ModelOptions ModelReply
      ModelRequest ModelUsage NodeEvents Prices Problem ProposedCall ProviderInfo Session Settings ShellOptions Tool
      CheckedAnswer Classified Review Standing
      Citation Fact Hit Knowledge KnowledgeOptions Memories MemoryOptions
      ToolCall ToolCallRecord ToolContext WikipediaOptions`,
  },
  "loopwright/mcp": { values: "connectMcp login", types: "LoginOptions McpConfig McpConnection McpServerConfig" },
  "loopwright/batch": {
    values: `answerQuestions batch compare evaluate forgetCheckedAnswers judge learn previewBatch readExamples readTable
      writeQuestions writeReport writeTable`,
    types: "BatchOptions Case EvaluateOptions LearnOptions Learnt Report Row Score Table TableOptions",
  },
  "loopwright/documents": { values: "openDocument readDocument", types: "Document DocumentOptions" },
  "loopwright/testing": {
    values: "exportRun mockServer replay scripted testClock",
    types: "MockServer MockServerOptions Recording Replayed ScriptedModel ScriptedReply TestClock",
  },
  "loopwright/serve": { values: "handler serveMcp", types: "Handler HandlerOptions McpServerOptions" },
  "loopwright/viz": {
    values: "inspect render toMermaid",
    types: "DiagramOptions InspectOptions Inspector RenderOptions",
  },
  "loopwright/otel": { values: "traceRuns", types: "TraceOptions" },
  "loopwright/worker": { values: "startWorker", types: "Schedule Worker WorkerOptions" },
  "loopwright/temporal": { values: "connectCluster startWorker", types: "Cluster ClusterOptions Worker WorkerOptions" },
  "loopwright/init": { values: "createProject templates", types: "Project ProjectOptions TemplateName" },
};

const root = resolve(import.meta.dirname, "../..");

/** Types leave nothing to import, so they are read from the entry's source. */
function typesIn(file) {
  const source = readFileSync(file, "utf8");
  const listed = [...source.matchAll(/^export (type )?\{([^}]*)\}/gm)].flatMap(([, allTypes, names]) =>
    names.split(",").flatMap((name) => name.trim().match(allTypes ? /^(\w+)$/ : /^type (\w+)$/)?.[1] ?? []),
  );
  const declared = [...source.matchAll(/^export (?:interface|type) (\w+)/gm)].map(([, name]) => name);
  const starred = [...source.matchAll(/^export \* from "(.*)"/gm)].flatMap(([, path]) =>
    typesIn(join(dirname(file), path)),
  );
  return [...listed, ...declared, ...starred];
}

test("the package has these entries and no others", () => {
  const entries = Object.keys(manifest.exports).map((entry) => `loopwright${entry.slice(1)}`);
  expect(entries).toEqual([...Object.keys(PUBLIC), "loopwright/package.json"]);
});

test.each(Object.entries(PUBLIC))("%s exports these names and no others", async (entry, promised) => {
  const file = join(root, base.compilerOptions.paths[entry][0]);
  expect(Object.keys(await import(file)).sort()).toEqual(promised.values.match(/\w+/g).sort());
  expect(typesIn(file).sort()).toEqual(promised.types.match(/\w+/g)?.sort() ?? []);
});
