/**
 * Gives a way to put off one kind of work, until the event loop's turn ends or `mostDue` wait.
 * A step that is done for many streams in a row can find its code in the processor's cache.
 */
export function stage(mostDue = Infinity): (work: () => void) => void {
  const due: (() => void)[] = [];
  function run(): void {
    for (const work of due.splice(0)) work();
  }
  return (work) => {
    const count = due.push(work);
    if (count === 1) setImmediate(run);
    if (count === mostDue) queueMicrotask(run);
  };
}
