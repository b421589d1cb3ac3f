// A source or a disassembly, with line numbers and a way to a kernel's definition.

const LISTING_LINE_HEIGHT = 17;

/** @typedef {{line: number, condition: string}} Definition */

/**
 * Finds where a source seems to define a kernel, and the directive that each place lies under.
 * @param {string} source
 * @param {string} symbol
 * @returns {Definition[]}
 */
function definitionsIn(source, symbol) {
  if (!/^\w+$/.test(symbol)) return [];
  const code = source.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, comment => comment.replace(/.+/g, ''));
  const definition =
      String.raw`\bvoid\s+(?:__attribute__\s*\(\(.*\)\)\s*)?${symbol}\s*\([^{};#]*[{#]`;
  const pattern = new RegExp(String.raw`\n|^[ \t]*#[ \t]*(if|el|endif).*|(?=${definition})`, 'gm');
  const found = [];
  /** @type {string[]} */
  const conditions = [];
  let line = 1;
  for (const [text, directive] of code.matchAll(pattern)) {
    if (text == '\n') ++line;
    if (text == '') found.push({line, condition: conditions.join(', ')});
    const ended = directive == 'el' || directive == 'endif' ? conditions.pop() : '';
    if (directive == 'if') conditions.push(text.trim());
    if (directive == 'el')
      conditions.push(/else/.test(text) ? `#else after ${ended}` : text.trim());
  }
  return found;
}

/**
 * Its text is laid out only once it is opened. The page cannot know which of several definitions
 * the build compiled, so it goes to none and offers all.
 * @param {string} title
 * @param {string} text
 * @param {boolean} open
 * @param {Definition[]} definitions
 */
function listing(title, text, open, definitions = []) {
  const numbers = element(
      'pre', {className: 'numbers'}, text.split('\n').map((_, index) => index + 1).join('\n'));
  numbers.setAttribute('aria-hidden', 'true');
  const lines =
      element('div', {className: 'listing', tabIndex: 0}, numbers, element('pre', {}, text));
  lines.style.lineHeight = `${LISTING_LINE_HEIGHT}px`;
  const goTo = (/** @type {number} */ line) => lines.scrollTop = (line - 3) * LISTING_LINE_HEIGHT;
  const ontoggle = () => goTo(definitions.length == 1 ? definitions[0].line : 0);
  const choices = definitions.map(
      ({line, condition}) =>
          button(`Line ${line}${condition && ': '}${condition}`, () => goTo(line)));
  const offer = element(
      'div', {className: 'tools'}, `It is defined ${definitions.length} times:`, ...choices);
  return element(
      'details', {open, ontoggle}, element('summary', {}, title),
      definitions.length > 1 ? offer : '', lines);
}
