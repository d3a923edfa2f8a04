import Component from "@glimmer/component";
import { get, type ListedTopic, type TopicList, type User } from "../forum-api";
import { Polled } from "../polled";
import type { Site } from "../site";
import { t, when } from "../texts";
import Avatar from "./avatar.gts";
import CategoryLink from "./category-link.gts";

interface Signature {
  Args: { site: Site; page: number; categoryId?: number; messages?: boolean };
}

interface Row extends ListedTopic {
  users: User[];
  replies: number;
}

export default class TopicListPage extends Component<Signature> {
  list = new Polled(async (): Promise<{ rows: Row[]; more: boolean }> => {
    const lists = await Promise.all(this.paths.map((path) => get<TopicList>(path)));
    const rows = lists.flatMap(({ users, topic_list }) =>
      topic_list.topics.map((topic) => ({
        ...topic,
        users: users.filter(({ id }) => topic.posters.some(({ user_id }) => user_id === id)),
        replies: topic.posts_count - 1,
      })),
    );
    return {
      rows: [...new Map(rows.map((row) => [row.id, row])).values()],
      more: !this.args.messages && lists[0]?.topic_list.more_topics_url !== undefined,
    };
  });

  get paths(): string[] {
    const { site, page, categoryId, messages } = this.args;
    if (!messages) return [`/latest.json?page=${page}&category=${categoryId ?? ""}`];
    return ["", "-sent"].map((box) => `/topics/private-messages${box}/${site.user.username}.json`);
  }

  get heading(): string {
    const { site, categoryId, messages } = this.args;
    const category = site.categories.find(({ id }) => id === categoryId);
    return category?.name ?? t(messages ? "messages" : "topics");
  }

  get nextPage(): number {
    return this.args.page + 1;
  }

  <template>
    <p class="banner">{{t "intro"}}</p>
    <div class="page-heading" {{this.list.whileShown}}>
      <h1>{{this.heading}}</h1>
      <a class="button --primary" href={{if @messages "/new-message" "/new-topic"}}>
        {{t (if @messages "new_message" "new_topic")}}
      </a>
    </div>
    {{#if this.list.problem}}<p class="problem" role="alert">{{this.list.problem}}</p>{{/if}}
    {{#if this.list.value}}
      <table class="topic-list">
        <thead>
          <tr>
            <th colspan="2">{{t "topic"}}</th>
            <th>{{t "replies"}}</th>
            <th>{{t "activity"}}</th>
          </tr>
        </thead>
        <tbody>
          {{#each this.list.value.rows key="id" as |row|}}
            <tr>
              <td>
                <a class="topic-list__title" href="/t/{{row.slug}}/{{row.id}}">{{row.title}}</a>
                <CategoryLink @site={{@site}} @id={{row.category_id}} />
              </td>
              <td class="topic-list__posters">
                {{#each row.users key="id" as |user|}}<Avatar @user={{user}} />{{/each}}
              </td>
              <td>{{row.replies}}</td>
              <td>{{when row.bumped_at}}</td>
            </tr>
          {{else}}
            <tr><td colspan="4">{{t "empty"}}</td></tr>
          {{/each}}
        </tbody>
      </table>
      {{#if this.list.value.more}}
        <a class="button" href="?page={{this.nextPage}}">{{t "more"}}</a>
      {{/if}}
    {{/if}}
  </template>
}
