import { createHash } from "node:crypto";
import { unzipSync } from "fflate";
import { z } from "zod";
import { ForumError } from "../../discourse/forum-client";
import { UsageError } from "../../failure";
import type { Job } from "../job";
import { themeArchive } from "../theme-archive";

const theme = z.object({
  id: z.int(),
  name: z.string(),
  component: z.boolean(),
  default: z.boolean().default(false),
  user_selectable: z.boolean(),
  enabled: z.boolean(),
  errors: z.array(z.string()).default([]),
  parent_themes: z.array(z.object({ id: z.int() })).default([]),
  settings: z
    .array(z.object({ setting: z.string(), value: z.unknown(), default: z.unknown() }))
    .nullish(),
});
type Theme = z.infer<typeof theme>;
const oneTheme = z.object({ theme });

const pathOf = ({ id }: Theme): string => `/admin/themes/${id}.json`;
const settingOf = (
  { settings }: Theme,
  name: string,
): { value: unknown; default: unknown } | undefined =>
  settings?.find(({ setting }) => setting === name);

/** By its settings, since an admin can rename it. */
const isDocent = (it: Theme): boolean =>
  it.component && ["server_url", "button_corner"].every((name) => settingOf(it, name));

function pointsHere({ serverUrls }: Job, component: Theme): boolean {
  const setting = settingOf(component, "server_url");
  const addresses = [setting?.value, setting?.default].map((it) => String(it).replace(/\/+$/, ""));
  return isDocent(component) && addresses.some((address) => serverUrls.includes(address));
}

async function listThemes({ admin }: Job): Promise<Theme[]> {
  return (await admin.get("/admin/themes.json", z.object({ themes: z.array(theme) }))).themes;
}

/** Of the files alone, as a zip also holds the time when it was made. */
function hashOf(archive: Uint8Array): string {
  const files = Object.entries(unzipSync(archive)).sort(([a], [b]) => (a < b ? -1 : 1));
  const hash = createHash("sha256");
  for (const [name, content] of files) hash.update(name).update(content);
  return hash.digest("hex");
}

async function upload({ admin }: Job, archive: Uint8Array, old?: Theme): Promise<Theme> {
  const form = new FormData();
  form.set(
    "bundle",
    new Blob([new Uint8Array(archive)], { type: "application/zip" }),
    "docent.zip",
  );
  if (old) form.set("theme_id", String(old.id));
  const reply = await admin
    .create("/admin/themes/import.json", oneTheme, form)
    .catch((error: unknown) => {
      if (!(error instanceof ForumError && error.denied)) throw error;
      throw new UsageError(
        "The forum takes themes from approved repositories only. Have its operator approve one " +
          "that holds the files of `docent theme`. Everything else is set up.",
      );
    });
  const { errors } = reply.theme;
  if (errors.length > 0) throw new UsageError(`The theme did not compile: ${errors.join(" ")}`);
  return reply.theme;
}

function noteWhatAdminsChanged(job: Job, themes: Theme[], ours?: Theme): void {
  const address = (it: Theme): string => String(settingOf(it, "server_url")?.value);
  for (const other of themes.filter((it) => isDocent(it) && it !== ours && it.enabled)) {
    if (other.parent_themes.length === 0 || !address(other)) continue;
    job.plan.note(
      `The component "${other.name}" uses ${address(other)}. Keep only one on a theme.`,
    );
  }
  if (ours && !ours.enabled) job.plan.note(`The component "${ours.name}" stays disabled.`);
  const setting = ours && settingOf(ours, "server_url");
  if (ours && setting?.value !== setting?.default && address(ours) !== job.serverUrl) {
    job.plan.note(`An admin set the component's server_url to "${address(ours)}". That stays.`);
  }
}

/** The address goes in as the setting's default, so an upgrade leaves admins' values alone. */
export async function setUpTheme(job: Job): Promise<void> {
  const { admin, journal, plan, serverUrl } = job;
  const themes = await listThemes(job);
  let ours = themes.find((it) => pointsHere(job, it));
  noteWhatAdminsChanged(job, themes, ours);

  const archive = themeArchive({ serverUrl });
  const themeHash = hashOf(archive);
  const offered = ours ? journal.entries.themesOffered : [];
  if (!ours || themeHash !== journal.entries.themeHash) {
    plan.add(`${ours ? "Update" : "Install"} the theme component.`, async () => {
      journal.write({ themesOffered: offered });
      ours = await upload(job, archive, ours);
      journal.write({ themeHash });
    });
  }

  const settled = [...offered, ...(ours?.parent_themes ?? []).map(({ id }) => id)];
  const inUse = themes.filter((it) => !it.component && (it.default || it.user_selectable));
  const lacking = inUse.filter(({ id }) => !settled.includes(id));
  if (lacking.length === 0) return;
  plan.add(`Put the component on ${lacking.map(({ name }) => name).join(", ")}.`, async () => {
    if (!ours) throw new Error("The theme component has not been installed.");
    // The forum replaces the list, so it is read again just before.
    const { parent_themes } = (await admin.get(pathOf(ours), oneTheme)).theme;
    const ids = [...new Set([...parent_themes, ...lacking].map(({ id }) => id))];
    await admin.send("PUT", pathOf(ours), { theme: { parent_theme_ids: ids } });
    journal.write({ themesOffered: [...new Set([...offered, ...ids])] });
  });
}

export async function removeTheme(job: Job): Promise<void> {
  for (const ours of (await listThemes(job)).filter((it) => pointsHere(job, it))) {
    job.plan.add(`Delete the theme component "${ours.name}", with its settings.`, () =>
      job.admin.send("DELETE", pathOf(ours)),
    );
  }
}
