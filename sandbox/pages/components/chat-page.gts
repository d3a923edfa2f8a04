import Component from "@glimmer/component";
import { get, post, typingIn, type Channel, type Message } from "../forum-api";
import { Polled } from "../polled";
import { t } from "../texts";
import Entry from "./entry.gts";
import PostForm, { type Fields } from "./post-form.gts";

interface Chat {
  channels: Channel[];
  channelId?: number;
  messages: Message[];
  typing: string;
}

type MyChannels = Record<"public_channels" | "direct_message_channels", Channel[]>;

async function readChat(wantedId?: number): Promise<Chat> {
  const mine = await get<MyChannels>("/chat/api/me/channels.json");
  const channels = [...mine.public_channels, ...mine.direct_message_channels];
  const channelId = wantedId ?? mine.public_channels.at(-1)?.id;
  const [{ messages }, typing] = await Promise.all([
    get<{ messages: Message[] }>(`/chat/api/channels/${channelId}/messages.json`),
    typingIn(`/chat-reply/${channelId}`),
  ]);
  return { channels, channelId, messages, typing };
}

const sigil = ({ chatable_type }: Channel): string => (chatable_type === "Category" ? "#" : "@");

export default class ChatPage extends Component<{ Args: { channelId?: number } }> {
  chat = new Polled(() => readChat(this.args.channelId));

  current = ({ id }: Channel): string => String(id === this.chat.value?.channelId);

  send = async (fields: Fields): Promise<void> => {
    await post(`/chat/${this.chat.value?.channelId}.json`, fields);
    await this.chat.refresh();
  };

  <template>
    <div class="chat" {{this.chat.whileShown}}>
      <div class="page-heading">
        <h1>{{t "chat"}}</h1>
        {{#each this.chat.value.channels key="id" as |channel|}}
          <a class="button" href="/chat/c/-/{{channel.id}}" aria-current={{this.current channel}}>
            {{sigil channel}}{{channel.title}}
          </a>
        {{/each}}
      </div>
      {{#if this.chat.problem}}<p class="problem" role="alert">{{this.chat.problem}}</p>{{/if}}
      {{#if this.chat.value}}
        <div class="chat__messages" tabindex="0">
          <div>
            {{#each this.chat.value.messages key="id" as |message|}}
              <Entry
                @user={{message.user}}
                @time={{message.created_at}}
                @cooked={{message.cooked}}
              />
            {{/each}}
          </div>
        </div>
        <p class="typing">{{if
            this.chat.value.typing
            (t "typing" names=this.chat.value.typing)
          }}</p>
        <PostForm class="--inline" @label={{t "send"}} @send={{this.send}}>
          <input
            name="message"
            required
            autocomplete="off"
            aria-label={{t "field_text"}}
            placeholder={{t "chat_hint"}}
          />
        </PostForm>
      {{/if}}
    </div>
  </template>
}
