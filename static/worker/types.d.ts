/** What the worker keeps. All but the name are paths on this site. */
declare const RELEASE: { name: string; shell: string; apology: string; files: string[] };
