import type { Forum } from "./forum";
import { AutomaticGroup, isMember, isStaff } from "./membership";
import { Permission, PostType } from "./records";
import type { Category, Channel, Group, Post, Topic, User } from "./records";
import { idsIn } from "./site-settings";

export function isRestricted({ permissions }: Category): boolean {
  return permissions.size > 0 && !permissions.has(AutomaticGroup.everyone);
}

/** What one user, or a visitor, may see and do. */
export class Guardian {
  readonly admin: boolean;
  readonly staff: boolean;
  /** Staff and trust level 4 look after topics: they close, unlist and split them. */
  readonly leader: boolean;

  constructor(
    readonly forum: Forum,
    readonly user?: User,
  ) {
    this.admin = user?.admin ?? false;
    this.staff = isStaff(user);
    this.leader = this.staff || user?.trustLevel === 4;
  }

  inAny(groupIds: Iterable<number>): boolean {
    const { user } = this;
    if (!user) return false;
    return [...groupIds].some((id) => {
      const group = this.forum.groups.get(id);
      return id === AutomaticGroup.everyone || (group !== undefined && isMember(user, group));
    });
  }

  canSeeGroup(group: Group): boolean {
    const member = this.inAny([group.id]);
    const byLevel = [true, this.user !== undefined, member || this.staff, this.staff];
    return this.admin || (byLevel[group.visibilityLevel] ?? false);
  }

  canMessageGroup({ id, messageableLevel: level }: Group): boolean {
    if (this.admin || level === 99) return true;
    return (level >= 2 && this.staff) || (level === 3 && this.inAny([id]));
  }

  /** Only the category's own list counts: its parent's is checked when it is saved. */
  canInCategory(category: Category, action: keyof typeof Permission): boolean {
    if (action === "read" && !isRestricted(category)) return true;
    if (!this.user) return false;
    if (category.permissions.size === 0) return true;
    if (this.admin && !this.forum.settings.suppress_secured_categories_from_admin) return true;
    const granted = [...category.permissions].filter(([, type]) => type <= Permission[action]);
    return this.inAny(granted.map(([groupId]) => groupId));
  }

  isParticipant(topic: Topic): boolean {
    if (!this.user) return false;
    return topic.allowedUserIds.has(this.user.id) || this.inAny(topic.allowedGroupIds);
  }

  canSeeTopic(topic: Topic): boolean {
    if (topic.deletedAt && !this.staff) return false;
    const category = this.forum.categoryOf(topic);
    if (category) return this.canInCategory(category, "read");
    return this.admin || this.isParticipant(topic);
  }

  canReply(topic: Topic): boolean {
    if (!this.user || topic.deletedAt || !this.canSeeTopic(topic)) return false;
    if ((topic.closed || topic.archived) && !this.leader) return false;
    const category = this.forum.categoryOf(topic);
    return !category || this.canInCategory(category, "reply");
  }

  canEditTopic(topic: Topic): boolean {
    if (!this.canSeeTopic(topic)) return false;
    const trusted = topic.archetype === "regular" && this.inAny([AutomaticGroup.trust_level_3]);
    return this.staff || trusted || topic.userId === this.user?.id;
  }

  canWhisper(): boolean {
    const groupIds = idsIn(this.forum.settings.whispers_allowed_groups);
    return groupIds.length > 0 && (this.admin || this.inAny(groupIds));
  }

  /** A hidden post keeps its place in the topic, without its text. */
  canListPost(post: Post): boolean {
    if (post.deletedAt && !this.staff) return false;
    return post.type !== PostType.whisper || post.user === this.user || this.canWhisper();
  }

  canOpenHidden(post: Post): boolean {
    if (this.staff || post.user === this.user) return true;
    return this.inAny(idsIn(this.forum.settings.hidden_post_visible_groups));
  }

  canSeePost(post: Post): boolean {
    if (!this.canSeeTopic(post.topic)) return false;
    return this.admin || (this.canListPost(post) && (!post.hidden || this.canOpenHidden(post)));
  }

  canChat(): boolean {
    return this.staff || this.inAny(idsIn(this.forum.settings.chat_allowed_groups));
  }

  /** Not even admins can read other people's direct messages. */
  canInChannel(channel: Channel, action: "read" | "reply"): boolean {
    if (!this.user || !this.canChat()) return false;
    const category = this.forum.categoryOf(channel);
    return category ? this.canInCategory(category, action) : channel.memberIds.has(this.user.id);
  }
}
