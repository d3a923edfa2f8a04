import { TIERS } from "../access/tiers";
import { routingOf } from "../models/route";
import type { Environment } from "../settings/environment";
import type { SettingValues } from "../settings/schema";
import { translate } from "../texts";

/** A paragraph for the forum's privacy policy. What is not known yet is left in brackets. */
export function privacyWording(environment: Environment, settings: SettingValues): string {
  const { locale, models } = settings;
  const labels = TIERS.flatMap((tier) => routingOf(tier, models, environment).routes).map(
    ({ provider }) => provider.label,
  );
  const provider = [...new Set(labels)].join(", ") || translate(locale, "setup.privacy.provider");
  const bot = environment.DOCENT_BOT_USERNAME;
  return translate(locale, "setup.privacy.wording", {
    bot,
    provider,
    days: settings.retentionDays,
  });
}
