// Runs before each offline test file. A variable of the developer's, such as a key, a model or a proxy, would change
// what is called and what is redacted. So the tests, and the processes that they start, get only these.
const OF_THE_SYSTEM = /^(PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|COMSPEC|TMPDIR|TE?MP)$/i;
const OF_THE_TESTS = /^(VITEST.*|NODE_ENV|LOOPWRIGHT_CHROMIUM|SCREENSHOTS|FUZZ_RUNS)$/;

for (const name of Object.keys(process.env)) {
  if (!OF_THE_SYSTEM.test(name) && !OF_THE_TESTS.test(name)) delete process.env[name];
}
