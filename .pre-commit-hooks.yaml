- id: gojun
  name: gojun
  description: Find Japanese sentences with hard-to-read word order.
  entry: gojun check
  language: python
  files: (?i)\.(txt|md|markdown|mdx|html|htm|xhtml|tex|ltx|rst|adoc|asciidoc|re|typ)$
  # One process loads the model once, and uses every core.
  require_serial: true
