// The results page of one who raced: live until the others are done, and for word of a rematch.

import { Link, socketAddress } from "../sync/link.js";
import { part } from "../page/parts.js";
import { followRace } from "./follow.js";

const { race: code = "", phase } = part(document, "racers").dataset;
const link = new Link(() => socketAddress(""), { hasPlayer: () => true });
followRace(link, code, () => {}).listen(({ race }) => race.status !== phase && location.reload());
link.connect();
