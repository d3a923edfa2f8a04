import type { Docent } from "./docent";
import type { SignIn } from "./http/sign-in";
import { repeat } from "./repeat";
import { capAlerts } from "./replies/cap-alerts";
import { deleteExpired } from "./store/retention";

type Parts = Omit<Docent, "fetch" | "start" | "close"> & { signIn: SignIn };

interface Job {
  name: string;
  pauseMs: number | (() => number);
  run: () => Promise<unknown> | false;
}

function jobsOf(parts: Parts): Job[] {
  const { store, settings, meter, map, bot, replies, signIn, signal } = parts;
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
    { name: "Clearing expired sign-ins", pauseMs: 600_000, run: () => signIn.sweep() },
    { name: "Catching up", pauseMs: 60_000, run: () => replies.catchUp() },
    {
      name: "Deleting old conversations",
      pauseMs: 3_600_000,
      run: () => deleteExpired(store, settings.current.retentionDays),
    },
    {
      name: "Watching the cap",
      pauseMs: 10_000,
      run: async () => capAlerts(await meter.status()).forEach((alert) => replies.tellStaff(alert)),
    },
  ];
}

/** All of the server's background work, until its signal aborts. */
export async function runJobs(parts: Parts): Promise<void> {
  const { knowledge, signal, log } = parts;
  const repeated = jobsOf(parts).map(({ name, pauseMs, run }) => {
    const pause = typeof pauseMs === "number" ? (): number => pauseMs : pauseMs;
    return repeat({ name, pauseMs: pause, signal, log }, async () => run());
  });
  await Promise.allSettled([...repeated, knowledge.run(signal)]);
}
