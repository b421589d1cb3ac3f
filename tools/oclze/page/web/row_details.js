// What the dialog shows of a row, and of a dumped kernel.

/** @typedef {{kernels: Dumped[], sources: Record<string, {name: string, text: string}[]>}} Code */

/**
 * @param {string} title
 * @param {string} text
 */
function textBlock(title, text) {
  return [element('h3', {}, title), element('pre', {className: 'wraps'}, text.trim() || '(none)')];
}

/**
 * @param {Dumped} kernel
 * @param {Code} code
 * @param {boolean} open
 */
function buildDetails(kernel, code, open) {
  const sources = code.sources[kernel.build];
  return element(
      'section', {},
      element('h3', {}, `Build ${kernel.build} for ${kernel.target ?? 'an unknown device'}`),
      factList(factsOf(kernel, RESOURCES)), ...textBlock('Options', kernel.options),
      ...sources.map(
          ({name, text}, index) => listing(
              `Source: ${name}`, text, open && index == 0, definitionsIn(text, kernel.symbol))),
      sources.length > 0 ? '' :
                           hint('It was built from SPIR-V or a binary, so there is no source.'),
      kernel.linked ? linkedCode(kernel, kernel.linked, open) : '',
      kernel.asm === null ? hint('There is no disassembly for this build.') :
                            listing('Disassembly', kernel.asm, open && !kernel.linked));
}

/**
 * @param {ReturnType<typeof barsOf>} bars
 * @param {string} colour
 */
function durationDetails(bars, colour) {
  if (bars.length == 0) return '';
  const axis = [duration(bars[0].from), 'logarithmic', duration(bars[bars.length - 1].to)];
  const labels =
      element('p', {className: 'hint'}, ...axis.map(label => element('span', {}, label)));
  return element(
      'div', {className: 'spread'}, element('h3', {}, 'Durations'), histogram(bars, colour),
      labels);
}

/**
 * @param {Row} row
 * @param {Node|string} durations
 * @param {Node[]} builds
 */
function rowDetails(row, durations, builds) {
  const timed = figure('Timed', () => row.timed, count);
  /** @type {(Node|string)[]} */
  const contents = [factList(factsOf(row, [...TOTALS, timed, ...TIMES, COLD, ...TRAFFIC]))];
  if (!row.label.startsWith(row.name)) contents.push(...textBlock('Full name', row.name));
  if (row.device) contents.push(factList([{label: 'Device', value: row.device}]));
  if (row.callers?.length) contents.push(...textBlock('Launched by', row.callers.join('\n')));
  contents.push(durations, ...builds);
  if (row.activity == 'kernel' && builds.length == 0) {
    if (row.options) contents.push(...textBlock('Options', row.options));
    contents.push(hint('Record with --dump to see its resources, source and code.'));
  }
  return contents;
}
