// Keeps the tabs of one browser in step. They pass only word of a change; each asks the server.

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function followOtherTabs(session) {
  // Without the channel, the clock's ticks find the change a few seconds later.
  if (!("BroadcastChannel" in window)) return;
  const channel = new BroadcastChannel("spiderpasianssi.games");
  session.confirmed.listen(({ game, before, own }) => {
    if (own) channel.postMessage({ was: before?.id, now: game.id });
  });
  channel.onmessage = ({ data }) => {
    if (data.was === session.game?.id) session.sync(data.now);
  };
}
