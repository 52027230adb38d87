plugins: [stylelint-no-unsupported-browser-features]
rules:
  plugin/no-unsupported-browser-features:
    - true
    - browsers: [ios_saf 13.0-13.1, chrome 61]
      ignore:
        # Used with a fallback, which tests/browser/test_old_phones.py tries.
        - css-container-queries
        - css-container-query-units
        - css-math-functions
        - flexbox-gap
        # A page does without them, or uses only the part that is supported.
        - css-color-adjust
        - css-display-contents
        - css-focus-visible
        - css-gradients
        - css-overflow
        - css-page-break
        - css-snappoints
        - css-sticky
        - css3-cursors
        - extended-system-fonts
        - prefers-reduced-motion
        - text-decoration
  # What the plugin does not see.
  declaration-property-value-disallowed-list:
    overflow-wrap: [anywhere]
    /^overflow/: [clip]
  property-disallowed-list: [/^inset/, /-(inline|block)(-|$)/, translate, rotate, scale]
  function-disallowed-list: [color-mix, light-dark]
  selector-pseudo-class-disallowed-list: [is, where, has]
  color-function-notation: legacy
  media-feature-range-notation: prefix
  selector-not-notation: simple
