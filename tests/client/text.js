// Gives the scripts their sentences, as a page does.

import { TEXT } from "../../static/js/language.js";
import { printedBy } from "./python.js";

Object.assign(TEXT, printedBy("tests.client.text"));
