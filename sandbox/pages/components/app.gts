import Component from "@glimmer/component";
import Preferences from "../../../addon/components/preferences.gts";
import QuickChat from "../../../addon/components/quick-chat.gts";
import Gallery from "../gallery/index.gts";
import type { Page } from "../router";
import type { Site } from "../site";
import { t } from "../texts";
import ChatPage from "./chat-page.gts";
import NewTopicPage from "./new-topic-page.gts";
import Sidebar from "./sidebar.gts";
import SiteHeader from "./site-header.gts";
import TopicListPage from "./topic-list-page.gts";
import TopicPage from "./topic-page.gts";

function is<Name extends Page["name"]>(page: Page, name: Name): (Page & { name: Name })[] {
  return page.name === name ? [page as Page & { name: Name }] : [];
}

export default class App extends Component<{ Args: { site: Site } }> {
  get page(): Page {
    return this.args.site.router.page;
  }

  // Each visit makes a new page object, so the loops below start their component afresh.
  <template>
    <SiteHeader @site={{@site}} />
    <div class="layout">
      <Sidebar @site={{@site}} />
      <main class="layout__main">
        {{#each (is this.page "topics") as |page|}}
          {{#if @site.remoteForum}}
            <h1>{{t "title"}}</h1>
            <p class="banner">{{t "remote" url=@site.remoteForum}}</p>
          {{else}}
            <TopicListPage @site={{@site}} @categoryId={{page.categoryId}} @page={{page.page}} />
          {{/if}}
        {{/each}}
        {{#each (is this.page "topic") as |page|}}
          <TopicPage @site={{@site}} @topicId={{page.topicId}} @postNumber={{page.postNumber}} />
        {{/each}}
        {{#each (is this.page "chat") as |page|}}
          <ChatPage @channelId={{page.channelId}} />
        {{/each}}
        {{#if (is this.page "messages")}}
          <TopicListPage @site={{@site}} @messages={{true}} @page={{0}} />
        {{else if (is this.page "new-topic")}}
          <NewTopicPage @site={{@site}} />
        {{else if (is this.page "new-message")}}
          <NewTopicPage @site={{@site}} @message={{true}} />
        {{else if (is this.page "preferences")}}
          <h1>{{t "preferences"}}</h1>
          <Preferences @docent={{@site.docent}} />
        {{else if (is this.page "gallery")}}
          <Gallery />
        {{else if (is this.page "missing")}}
          <p class="problem">{{t "missing"}}</p>
        {{/if}}
      </main>
    </div>
    {{#unless (is this.page "gallery")}}
      <QuickChat @docent={{@site.docent}} />
    {{/unless}}
  </template>
}
