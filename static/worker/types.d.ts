/** What the worker keeps. The pages and files are paths on this site. */
declare const RELEASE: {
  name: string;
  language: string;
  languages: string[];
  /** The patterns of the paths that have a table, without a language. */
  tables: string[];
  shell: string;
  apology: string;
  puzzles: string;
  files: string[];
};
