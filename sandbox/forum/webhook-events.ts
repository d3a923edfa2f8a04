/** Event type ids by group and name, as the admin API lists them. */
export const eventTypes = {
  topic: {
    topic_created: 101,
    topic_revised: 102,
    topic_edited: 103,
    topic_destroyed: 104,
    topic_recovered: 105,
  },
  post: { post_created: 201, post_edited: 202, post_destroyed: 203, post_recovered: 204 },
  user: {
    user_logged_in: 301,
    user_logged_out: 302,
    user_created: 304,
    user_updated: 306,
    user_destroyed: 307,
    user_suspended: 308,
    user_unsuspended: 309,
  },
  group: { group_created: 401, group_updated: 402, group_destroyed: 403 },
  category: { category_created: 501, category_updated: 502, category_destroyed: 503 },
  reviewable: { reviewable_created: 901, reviewable_updated: 902 },
  solved: { accepted_solution: 1101, unaccepted_solution: 1102 },
  group_user: { user_added_to_group: 1401, user_removed_from_group: 1402 },
  user_promoted: { user_promoted: 1601 },
  chat: {
    chat_message_created: 1801,
    chat_message_edited: 1802,
    chat_message_trashed: 1803,
    chat_message_restored: 1804,
  },
};

export const eventTypeList = Object.entries(eventTypes).flatMap(([group, ids]) =>
  Object.entries(ids).map(([name, id]) => ({ id, name, group })),
);

export function eventTypeId(event: string): number | undefined {
  const name = event.endsWith("_status_updated") ? "topic_edited" : event;
  return eventTypeList.find((type) => type.name === name)?.id;
}
