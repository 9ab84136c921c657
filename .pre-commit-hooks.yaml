- id: shiftdetect-check
  name: check language marks
  description: Fails on foreign text with no language mark, and on marks that are wrong.
  entry: shiftdetect tag --check
  language: python
  files: (?i)\.(html?|xhtml|xht|md|markdown|mdown|mkd|k?epub|doc[xm]|dotx|ssml)$
- id: shiftdetect-tag
  name: write language marks
  description: Writes the marks that shiftdetect-check asks for.
  entry: shiftdetect tag --in-place --min-confidence 0.9
  language: python
  files: (?i)\.(html?|xhtml|xht|md|markdown|mdown|mkd|k?epub|doc[xm]|dotx|ssml)$
