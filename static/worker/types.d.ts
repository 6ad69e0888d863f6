/** What the worker keeps. The pages and files are paths on this site. */
declare const RELEASE: {
  name: string;
  languages: string[];
  shell: string;
  apology: string;
  files: string[];
};
