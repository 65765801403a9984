import type { Target } from "../providers/target.ts";
import type { Format } from "../schema/format.ts";
import type { Delta, Message, ModelReply, ModelRequest, ModelUsage, Settings } from "../types.ts";

/** What one HTTP request asks for. */
export interface Call {
  target: Target;
  messages: readonly Message[];
  tools: NonNullable<ModelRequest["tools"]>;
  settings: Settings;
  format: Format;
  /** Whether the server has refused a field. */
  avoids: (field: string) => boolean;
}

/** An event of a stream, or the whole body of an answer that was not streamed. */
export interface WireEvent {
  data: unknown;
  whole: boolean;
}

/** Builds up one reply. `read` and `finish` throw a Fault when the server failed. */
export interface Reader {
  read(event: WireEvent): void;
  finish(): ModelReply;
  usage(): ModelUsage;
}

export interface Wire {
  path: string;
  write(call: Call): Record<string, unknown>;
  reader(call: Call, onDelta: (delta: Delta) => void): Reader;
}
