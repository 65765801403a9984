// When stdout or stderr is a file, Node makes one write call and ignores how many bytes it took. So the end of the
// output is lost without an error when the disk fills up.
import { fstatSync, writeFileSync } from "node:fs";
import { Writable } from "node:stream";
import type { Output } from "../terminal.ts";

/** A stream to the same place, on which every write either arrives whole or fails. */
export function withWholeWrites(stream: Output & { fd: number }): Output {
  // `bigint` avoids a bug in Node: after a plain stat of a pipe, `require` stops following symbolic links until the
  // next stat, and then cannot find the dependencies of a package that pnpm installed.
  if (!fstatSync(stream.fd, { bigint: true }).isFile()) return stream;
  return new Writable({
    write(chunk, _, done) {
      try {
        // After a short write this writes the rest, which is the call that reports the full disk.
        writeFileSync(stream.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    },
  });
}
