- id: gojun
  name: gojun
  description: Find Japanese sentences with hard-to-read word order.
  entry: gojun check
  language: python
  files: (?i)\.(md|txt)$
  # One process loads the model once, and uses every core.
  require_serial: true
