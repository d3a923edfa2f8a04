import type { Docent } from "./docent";
import { refundOrphans } from "./panel/orphans";
import { repeat } from "./repeat";
import { capAlerts } from "./replies/cap-alerts";
import { keepCheckpointing } from "./store/checkpoints";
import { LEASE_MS } from "./store/leases";
import { eraseAgain } from "./store/erase";
import { deleteExpired, deleteLapsed } from "./store/retention";

type Parts = Omit<Docent, "fetch" | "start" | "close">;

interface Job {
  name: string;
  pauseMs: number | (() => number);
  /** One process does it for all. */
  isShared?: boolean;
  run: () => unknown;
}

function jobsOf(parts: Parts): Job[] {
  const { store, settings, meter, map, bot, replies, signal } = parts;
  const timing = { priority: "typing", signal } as const;
  return [
    {
      name: "Reading the categories",
      // Where nothing can be checked as a visitor, the list of categories is the check.
      pauseMs: () => (!map.loaded ? 3000 : map.loginRequired ? 45_000 : 300_000),
      run: () => (map.loaded ? map.refresh(timing) : parts.ready()),
    },
    { name: "Reading the profile", pauseMs: 900_000, run: () => map.loaded && bot.refresh(timing) },
    { name: "Reloading the settings", pauseMs: 2000, run: () => settings.reload() },
    { name: "Taking up replies", pauseMs: 2000, run: () => replies.takeUp() },
    {
      name: "Refunding lost answers",
      pauseMs: 2000,
      isShared: true,
      run: () => refundOrphans(parts),
    },
    {
      name: "Clearing sign-ins and pictures",
      pauseMs: 60_000,
      isShared: true,
      run: () => deleteLapsed(store),
    },
    { name: "Erasing members", pauseMs: 60_000, isShared: true, run: () => eraseAgain(store) },
    { name: "Catching up", pauseMs: 60_000, isShared: true, run: () => replies.catchUp() },
    {
      name: "Deleting old conversations",
      pauseMs: 3_600_000,
      isShared: true,
      run: () => deleteExpired(store, settings.current.retentionDays),
    },
    {
      name: "Watching the cap",
      pauseMs: 10_000,
      isShared: true,
      run: async () => capAlerts(await meter.status()).forEach((alert) => replies.tellStaff(alert)),
    },
  ];
}

/** All of the server's background work, until its signal aborts. */
export async function runJobs(parts: Parts): Promise<void> {
  const { knowledge, leases, signal, log } = parts;
  const repeated = jobsOf(parts).map(({ name, pauseMs, isShared, run }) => {
    let isOurs = false;
    const pause = (): number =>
      !isOurs ? LEASE_MS / 4 : typeof pauseMs === "number" ? pauseMs : pauseMs();
    return repeat({ name, pauseMs: pause, signal, log }, async () => {
      isOurs = !isShared || (await leases.leads(`job:${name}`));
      if (isOurs) await run();
    });
  });
  await Promise.allSettled([...repeated, knowledge.run(signal), keepCheckpointing(parts)]);
}
