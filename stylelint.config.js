// Checks the style sheets against the browsers of `browserslist` in package.json.

import stylelint from "stylelint";

// A browser that lacks one of these looks plainer, and still plays. Anything else that an old
// browser lacks goes inside @supports.
const MAY_BE_MISSING = [
  ...["css-has", "css-subgrid", "css-container-queries"],
  // These mean something only on the kinds of device that have them.
  ...["css-scrollbar", "css-touch-action", "css3-cursors-grab", "text-size-adjust"],
];
const LONE_HAS = "spider/lone-has";

// A browser that lacks :has() drops the whole rule, with the selectors that it does know.
const loneHas = stylelint.createPlugin(LONE_HAS, () => (root, result) => {
  root.walkRules(/:has\(/, (rule) => {
    if (rule.selectors.every((selector) => selector.includes(":has("))) return;
    const message = "Give :has() a rule of its own: Firefox before 121 drops the whole list";
    stylelint.utils.report({ ruleName: LONE_HAS, result, node: rule, message });
  });
});

export default {
  // The admin is promised only newer browsers.
  ignoreFiles: ["static/css/admin*.css", "static/css/dashboard.css", "static/css/moderation.css"],
  plugins: ["stylelint-no-unsupported-browser-features", loneHas],
  rules: {
    [LONE_HAS]: true,
    "plugin/no-unsupported-browser-features": [
      true,
      { ignorePartialSupport: true, ignore: MAY_BE_MISSING },
    ],
    "at-rule-no-unknown": true,
    "block-no-empty": true,
    "color-no-invalid-hex": true,
    "declaration-block-no-duplicate-properties": [
      true,
      { ignore: ["consecutive-duplicates-with-different-values"] },
    ],
    "declaration-block-no-shorthand-property-overrides": true,
    "function-no-unknown": true,
    "media-feature-name-no-unknown": true,
    "property-no-unknown": true,
    "selector-pseudo-class-no-unknown": true,
    "selector-pseudo-element-no-unknown": true,
    "unit-no-unknown": true,
  },
};
