import { concat, fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import Notice from "../../addon/components/notice.gts";
import { ActionState } from "../../addon/state/action";
import type { SettingField, Site } from "../../protocol/admin";
import guard from "../parts/guard";
import Heading from "../parts/heading.gts";
import Loaded from "../parts/loaded.gts";
import MemberQuotaCard from "../parts/member-quota.gts";
import Setting from "../parts/setting.gts";
import { Remote } from "../state/remote";
import { groupsOf, sectionOf, type SettingGroup } from "../state/setting-groups";
import { fromText } from "../state/setting-text";
import { SettingsForm } from "../state/settings-form";
import { current, is, to } from "../templates";
import { t, textOr } from "../texts";
import type { PageSignature } from "./page";

const sectionsOf = (fields: SettingField[]): string[] => [...new Set(fields.map(sectionOf))];
const isSet = ({ fields }: SettingGroup): boolean => fields.some(({ value }) => value !== null);

export default class SettingsPage extends Component<PageSignature> {
  /** Not a page of its own, so that changes in several sections are saved together. */
  @tracked section = this.args.id || "general";

  form = new SettingsForm(this.args.admin);
  site = new Remote<Site>(this.args.admin, "site");
  exporting = new ActionState();

  show = (section: string): void => {
    this.section = section;
    history.replaceState(null, "", to("settings", section));
  };

  /** A slip of one digit here would delete data that nothing brings back. */
  isMeant = (field: SettingField): boolean => {
    if (field.name !== "retentionDays") return true;
    const days = Number(fromText(field, this.form.textOf(field)) ?? field.default);
    const isShorter = days > 0 && days < Number(field.value);
    return !isShorter || confirm(t("settings.shorten", { days }));
  };

  save = async (): Promise<void> => {
    if (!this.form.changed.every(this.isMeant)) return;
    await this.form.save();
    const refused = this.form.changed.find(this.form.needsAttention);
    if (!refused) return;
    this.show(sectionOf(refused));
    requestAnimationFrame(() => {
      const control = document.getElementById(refused.name);
      control?.closest("details")?.setAttribute("open", "");
      control?.focus();
    });
  };

  download = (): Promise<boolean> =>
    this.exporting.run(this.args.admin.host, async () => {
      const json = JSON.stringify(await this.args.admin.get("settings/export"), null, 2);
      const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
      Object.assign(document.createElement("a"), {
        href,
        download: "docent-settings.json",
      }).click();
    });

  <template>
    <Heading @page="settings">
      <button type="button" class="docent-button" {{on "click" this.download}}>{{t
          "settings.export"
        }}</button>
    </Heading>
    <Notice @host={{@admin.host}} @failure={{this.exporting.failure}} role="alert" />
    <Loaded @admin={{@admin}} @remote={{this.form.fields}} as |fields|>
      <nav class="tabs" aria-label={{t "settings.title"}} {{guard this.form @admin}}>
        {{#each (sectionsOf fields) as |section|}}
          <button
            type="button"
            aria-current={{current section this.section}}
            {{on "click" (fn this.show section)}}
          >
            {{textOr (concat "sections." section) section}}
          </button>
        {{/each}}
      </nav>
      {{#each (groupsOf fields this.section) key="name" as |group|}}
        {{#if group.isFolded}}
          <details class="card" open={{isSet group}}>
            <summary>{{group.title}}</summary>
            {{#each group.fields key="name" as |field|}}
              <Setting @field={{field}} @form={{this.form}} />
            {{/each}}
          </details>
        {{else}}
          <section class="card">
            {{#if group.title}}<h2>{{group.title}}</h2>{{/if}}
            {{#each group.fields key="name" as |field|}}
              <Setting
                @field={{field}}
                @form={{this.form}}
                @categories={{this.site.value.categories}}
              />
            {{/each}}
          </section>
        {{/if}}
      {{/each}}
      {{#if (is this.section "access")}}<MemberQuotaCard @admin={{@admin}} />{{/if}}
      <div class="save-bar">
        <Notice @host={{@admin.host}} @failure={{this.form.saving.failure}} role="alert" />
        <div class="actions">
          <button type="button" class="docent-button --primary" {{on "click" this.save}}>{{t
              "settings.save"
            }}</button>
          {{#if this.form.isUnsaved}}
            <button type="button" class="docent-button" {{on "click" this.form.discard}}>{{t
                "category_prompt.discard"
              }}</button>
          {{/if}}
          <span class="muted" role="status">{{if
              this.form.isUnsaved
              (t "unsaved")
              (if this.form.isSaved (t "settings.saved"))
            }}</span>
        </div>
      </div>
    </Loaded>
  </template>
}
