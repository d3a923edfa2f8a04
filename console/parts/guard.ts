import { modifier } from "ember-modifier";
import { guardUnsaved } from "../../addon/admin/guard-unsaved";
import type { Admin } from "../state/admin";
import { t } from "../texts";

/** Asks before a form with unsaved changes is left. */
export default modifier((_: Element, [form, admin]: [{ isUnsaved: boolean }, Admin]) =>
  guardUnsaved(() => form.isUnsaved, t("leave"), admin.router),
);
