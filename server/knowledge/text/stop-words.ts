const ENGLISH = `a about after again all also am an and any anybody anyone anything are as at be
  because been before being between both but by can could did do does doing during each else for
  from had has have having he hello her here hers hey hi him his how i if in into is it its itself just may me
  might more most much must my myself no nor not of on once or other our ours please shall she
  should so some someone something such than thank thanks that the their theirs them then there these they this
  those through to too until very was we were what when where whether which while who whom whose
  why will with would you your yours`;

const CHINESE = `的 了 吗 呢 吧 啊 呀 是 在 和 与 或 也 都 就 把 被 我 你 您 他 她 它 我们 你们
  他们 我的 你的 这 那 这个 那个 这些 那些 什么 为什么 怎么 怎样 怎么样 怎么办 如何 哪 哪里 哪个
  哪些 什么样 什么时候 谁 多少 是否 可以 能 有 有没有 请 请问 一下 一个`;

const JAPANESE = `私 何 ください について ですか ますか でしょう したい どうして どうすれば
  どうやって どのように ありますか できますか ません しました すれば`;

/** Words that say nothing of a subject. Other languages' are left to their low weight in BM25. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `${ENGLISH} ${CHINESE} ${JAPANESE}`.split(/\s+/),
);
