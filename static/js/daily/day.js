// The page of a day's results.

import { bindSharing } from "../sharing/share.js";

bindSharing(document);
