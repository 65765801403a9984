// What `knowledge` takes and gives.
import type { Context } from "@loopwright/engine";
import type { EmbeddingModelChoice } from "@loopwright/models";
import type { Capability } from "../tools/tool.ts";

export interface KnowledgeOptions extends Pick<UpdateOptions, "onProgress"> {
  /** A SQLite file, or the URL of a PostgreSQL database that has pgvector. The default is .loopwright/knowledge.db. */
  index?: string | undefined;
  /** Keeps these documents apart from others in the index, and names the tool. A folder's default is its path. */
  name?: string | undefined;
  /** With false, the search is by words alone. The default is that of `embed`. */
  embeddingModel?: EmbeddingModelChoice | false | undefined;
  /** With false, a search takes the index as it is, and only `update` reads the documents. */
  autoUpdate?: boolean | undefined;
  /** How many passages an agent is shown with each message from the user, before it searches. The default is 3. */
  recall?: number | undefined;
  /** Leaves out the passages whose `similarity` is lower. What suits depends on the embedding model. */
  minSimilarity?: number | undefined;
}

export interface UpdateOptions {
  /** Called as the documents that are new or changed get indexed. */
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
  /** With false, an index that another embedding model made is an error. By default it is made again. */
  rebuild?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export interface UpdateResult {
  /** How many documents there are, how many were new or changed, and how many have left the index. */
  readonly documents: number;
  readonly indexed: number;
  readonly removed: number;
  /** A sentence for each file, or part of one, that could not be read. */
  readonly unread: readonly string[];
}

export interface SearchOptions {
  /** The default is 5. */
  limit?: number | undefined;
  signal?: AbortSignal | undefined;
  /** A node's context: makes the search part of its run. */
  ctx?: Context<unknown> | undefined;
}

export interface Hit {
  /** The document's id, or its path in the folder. */
  readonly id: string;
  /** From 1. Only for a document that has pages. */
  readonly page?: number;
  /** `text` is the document's text from `start` up to `end`. */
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The headings above it that are not in its text, outermost first. */
  readonly headings: readonly string[];
  /** Higher is better, among the hits of one search. */
  readonly score: number;
  /** The cosine of its vector to the query's, if there is an embedding model. */
  readonly similarity?: number;
}

export interface Citation extends Pick<Hit, "id" | "page"> {
  /** In the document's own spelling. */
  readonly quote: string;
}

export interface Knowledge extends Capability {
  /** The passages that fit the query best, best first. */
  search(query: string, options?: SearchOptions): Promise<Hit[]>;
  /** Indexes the documents that are new or changed, and removes those that are gone. */
  update(options?: UpdateOptions): Promise<UpdateResult>;
  close(): Promise<void>;
}
