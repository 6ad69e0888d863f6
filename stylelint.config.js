// Checks the style sheets against the browsers of `browserslist` in package.json.

import stylelint from "stylelint";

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
  plugins: ["stylelint-no-unsupported-browser-features", loneHas],
  rules: {
    [LONE_HAS]: true,
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true, ignore: [] }],
    "at-rule-no-unknown": true,
    "block-no-empty": true,
    "color-no-invalid-hex": true,
    "declaration-block-no-duplicate-properties": [true, { ignore: ["consecutive-duplicates-with-different-values"] }],
    "declaration-block-no-shorthand-property-overrides": true,
    "function-no-unknown": true,
    "media-feature-name-no-unknown": true,
    "property-no-unknown": true,
    "selector-pseudo-class-no-unknown": true,
    "selector-pseudo-element-no-unknown": true,
    "unit-no-unknown": true,
  },
};
