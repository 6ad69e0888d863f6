// What the table can play without. `page/on-demand.js` loads it as soon as the table plays.

import "./daily/local-time.js";

export { bindControls } from "./access/controls.js";
export { bindCoach } from "./coach/panel.js";
export { bindFullScreen } from "./page/full-screen.js";
export { bindLanguageChoice } from "./page/language-choice.js";
export { bindOptionsDialog } from "./page/options-dialog.js";
export { offerLessons } from "./puzzles/invitations.js";
export { planMove } from "./rules/mixed.js";
export { playSounds } from "./sound.js";
export { celebrate } from "./table/celebration.js";
export { bindHabits } from "./page/habits.js";
export { takeReleaseWhenQuiet } from "./page/release.js";
export { offerTransfer } from "./page/home-screen.js";
export { followHelps } from "./daily/helps.js";
export { followToday } from "./daily/today.js";
export { offerPlans } from "./page/plan-preview.js";
export { offerLastReview } from "./page/given-up.js";
