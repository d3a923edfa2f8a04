import { apiInitializer } from "discourse/lib/api";
import { Docent } from "../addon/docent";
import { categoryPromptConnector } from "./connectors/category-prompt.gts";
import { liveAnswerConnector } from "./connectors/live-answer.gts";
import { postMenuButton } from "./connectors/post-menu-button.gts";
import { preferencesConnector } from "./connectors/preferences.gts";
import { quickChatConnector } from "./connectors/quick-chat.gts";
import { serverTextsConnector } from "./connectors/server-texts.gts";
import { forumHost } from "./forum-host.gts";
import { announceSentQuestions } from "./sent-questions";

export default apiInitializer((api) => {
  if (!settings.server_url.trim()) return;
  // Made for visitors too: that wipes what the last member left in this tab.
  const docent = new Docent(forumHost(api));
  api.container.registry.register("service:docent", docent, { instantiate: false });

  api.renderInOutlet("above-main-container", quickChatConnector(api, docent));
  if (docent.host.memberId === null) return;

  announceSentQuestions(api, docent);
  api.renderInOutlet("topic-area-bottom", liveAnswerConnector(api, docent));
  api.renderInOutlet("user-preferences-interface", preferencesConnector(docent));
  api.renderInOutlet("category-custom-settings", categoryPromptConnector(api, docent));
  api.renderInOutlet("admin-customize-theme-before-controls", serverTextsConnector(api, docent));
  if (!settings.post_menu_button) return;

  const button = postMenuButton(docent);
  api.registerValueTransformer("post-menu-buttons", ({ value: buttons, context }) => {
    buttons.add("docent", button, { before: [context.firstButtonKey ?? "like"] });
  });
});
