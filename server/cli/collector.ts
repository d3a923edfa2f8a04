import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from "node:v8";

/** About 400 answers in progress. */
const LARGE_HEAP_BYTES = 100e6;
/** Where Node 22 stops by itself. */
const YOUNG_BYTES = 30e6;
const STARTING_SECONDS = 5;
const CHECK_MS = 1000;

function spreadMarking(): void {
  // Four marking threads would take the cores from the one that streams.
  setFlagsFromString("--no-concurrent-marking");
  const checking = setInterval(() => {
    if (getHeapStatistics().used_heap_size < LARGE_HEAP_BYTES) return;
    // This spreads a major collection thinly. It also makes an idle heap slow to shrink, so it waits.
    setFlagsFromString("--no-incremental-marking-task");
    clearInterval(checking);
  }, CHECK_MS).unref();
}

/** Its maximum cannot be set in a running process, but its growth can be stopped. */
function limitYoungGeneration(): void {
  function check(): void {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
    const mayGrow = process.uptime() > STARTING_SECONDS && (young?.space_size ?? 0) < YOUNG_BYTES;
    setFlagsFromString(`--semi-space-growth-factor=${mayGrow ? 2 : 1}`);
  }
  check();
  setInterval(check, CHECK_MS).unref();
}

/** Tunes the garbage collector for many streams on few cores. Call it before the server loads. */
export function tuneCollector(): void {
  // Where memory is plentiful, V8 lets garbage grow to three times what is in use.
  setFlagsFromString("--heap-growing-percent=55");
  // Node 24 marks well as it is, but lets new objects take 128 MB, and keeps what the start took.
  if (parseInt(process.versions.node) > 22) limitYoungGeneration();
  else spreadMarking();
}
