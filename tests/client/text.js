// Gives the scripts their sentences and the kinds of game, as a page does.

import { TEXT } from "../../static/js/language.js";
import { PURPOSES } from "../../static/js/rules/kinds.js";
import { printedBy } from "./python.js";

const { text, kinds } = printedBy("tests.client.text");
Object.assign(TEXT, text);
Object.assign(PURPOSES, kinds);
