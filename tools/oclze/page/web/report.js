// The page of `oclze report --html`.

/**
 * A row of `oclze report --json`, and more.
 * @typedef {object} Row
 * @property {string} activity
 * @property {string} label
 * @property {string} name
 * @property {?string} [device]
 * @property {?string} [options]
 * @property {string} [symbol]
 * @property {?string} [direction]
 * @property {string[]} [builds]
 * @property {?number} [tile]
 * @property {boolean} [estimated]
 * @property {number} calls
 * @property {number} timed
 * @property {number} unfinished
 * @property {?number} total_ns
 * @property {?number} min_ns
 * @property {?number} median_ns
 * @property {?number} p99_ns
 * @property {?number} max_ns
 * @property {?number} [cold_ns]
 * @property {?number} [bytes]
 * @property {?number} [bytes_per_second]
 * @property {[number, number][]} histogram
 */

/**
 * A kernel of `oclze inspect --json --asm`.
 * @typedef {object} Dumped
 * @property {string} name
 * @property {string} title
 * @property {string} symbol
 * @property {string} build
 * @property {string} options
 * @property {?string} target
 * @property {?string} asm
 * @property {?number} calls
 * @property {?number} simd
 * @property {?number} grf
 * @property {?number} slm_bytes
 * @property {?number} private_bytes
 * @property {?number} spill_bytes
 * @property {?number} code_bytes
 * @property {?number} instructions
 * @property {?number} occupancy
 */

/**
 * @typedef {object} Report
 * @property {{programs: {program: string}[], devices: string[], elapsed_ns: number, headlines:
 * string[], bins_an_octave: number, notes: string[]}} about
 * @property {Row[]} rows
 * @property {{kernels: Dumped[], sources: Record<string, {name: string, text: string}[]>}} code
 * @property {LaneGroup[]} groups
 */

/**
 * A column of numbers that may be unknown.
 * @template Item
 * @typedef {{heading: string, value: (item: Item) => number|null|undefined,
 *            cell: (item: Item) => string}} Figure
 */

/**
 * @template Item
 * @param {string} heading
 * @param {(item: Item) => number|null|undefined} value
 * @param {(value: number, item: Item) => string} format
 * @returns {Figure<Item>}
 */
function figure(heading, value, format) {
  const cell = (/** @type {Item} */ item) => {
    const known = value(item);
    return known == null ? '\u2013' : format(known, item);
  };
  return {heading, value, cell};
}

/**
 * The figures that an item has.
 * @template Item
 * @param {Item} item
 * @param {Figure<Item>[]} figures
 * @returns {Fact[]}
 */
function factsOf(item, figures) {
  return figures.filter(({value}) => value(item) != null)
      .map(({heading, cell}) => ({label: heading, value: cell(item)}));
}

/**
 * Gives the total without cold launches, by which rows are ranked.
 * @param {Row} row
 */
function warmTotal(row) {
  return row.total_ns === null ? null : row.total_ns - (row.cold_ns ?? 0);
}

/** @type {Figure<Row>[]} */
const TOTALS = [
  figure('Calls', row => row.calls, count),
  figure('Total', warmTotal, (ns, row) => (row.estimated ? '~' : '') + duration(ns)),
];

/** @type {Figure<Row>[]} */
const TIMES = [
  figure('Min', row => row.min_ns, ns => duration(ns)),
  figure('Median', row => row.median_ns, ns => duration(ns)),
  figure('p99', row => row.p99_ns, ns => duration(ns)),
  figure('Max', row => row.max_ns, ns => duration(ns)),
];

/** @type {Figure<Row>[]} */
const TRAFFIC = [
  figure('Bytes', row => row.bytes, bytes),
  figure('Bandwidth', row => row.bytes_per_second, rate => `${(rate / 1e9).toFixed(2)} GB/s`),
];

/** @type {Figure<Row>} */
const COLD = figure('Cold launch', row => row.cold_ns, ns => duration(ns));

/** @type {Figure<Dumped>[]} */
const RESOURCES = [
  figure('SIMD', kernel => kernel.simd, count),
  figure('Registers', kernel => kernel.grf, count),
  figure('Local', kernel => kernel.slm_bytes, bytes),
  figure('Private', kernel => kernel.private_bytes, bytes),
  figure('Spill', kernel => kernel.spill_bytes, bytes),
  figure('Code', kernel => kernel.code_bytes, bytes),
  figure('Instructions', kernel => kernel.instructions, count),
  figure('Occupancy', kernel => kernel.occupancy, percent),
];

/**
 * Its text is laid out only once it is opened.
 * @param {string} title
 * @param {string} text
 * @param {boolean} open
 * @param {number} start The position in the text to scroll to.
 */
function listing(title, text, open, start = 0) {
  const anchor = element('span', {});
  const pre = element('pre', {tabIndex: 0}, text.slice(0, start), anchor, text.slice(start));
  const ontoggle = () => pre.scrollTop = start > 0 ? anchor.offsetTop - 60 : 0;
  return element('details', {open, ontoggle}, element('summary', {}, title), pre);
}

/**
 * Where a source seems to define a kernel, or 0.
 * @param {string} source
 * @param {string} symbol
 */
function definitionIn(source, symbol) {
  return /^\w+$/.test(symbol) ?
      Math.max(source.search(new RegExp(`\\bvoid\\s+${symbol}\\s*\\(`)), 0) :
      0;
}

/** @param {string} options */
function optionsBlock(options) {
  return [
    element('h3', {}, 'Options'), element('pre', {className: 'wraps'}, options.trim() || '(none)')
  ];
}

class ReportPage {
  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    this.dialog = element('dialog', {});
    this.colours = new Map(report.rows.map((row, key) => [row, colourOf(key)]));
    this.dumped =
        new Map(report.code.kernels.map(kernel => [kernel.build + kernel.symbol, kernel]));
  }

  /** @param {Row} row */
  codeOf(row) {
    return (row.builds ?? []).flatMap(build => this.dumped.get(build + row.symbol) ?? []);
  }

  /**
   * @param {Row} row
   * @param {number} most
   */
  bars(row, most) {
    return barsOf(row.histogram, this.report.about.bins_an_octave, most);
  }

  /** @param {Row} row */
  colour(row) {
    return this.colours.get(row) ?? '';
  }

  /**
   * @param {string} title
   * @param {...Node} contents
   */
  open(title, ...contents) {
    this.dialog.replaceChildren(
        button('Close', () => this.dialog.close()), element('h2', {}, title), ...contents);
    this.dialog.showModal();
  }

  /**
   * @param {Dumped} kernel
   * @param {boolean} open
   */
  code(kernel, open) {
    const sources = this.report.code.sources[kernel.build];
    const hint = (/** @type {string} */ text) => element('p', {className: 'hint'}, text);
    return element(
        'section', {},
        element('h3', {}, `Build ${kernel.build} for ${kernel.target ?? 'an unknown device'}`),
        factList(factsOf(kernel, RESOURCES)), ...optionsBlock(kernel.options),
        ...sources.map(
            ({name, text}, index) => listing(
                `Source: ${name}`, text, open && index == 0, definitionIn(text, kernel.symbol))),
        sources.length > 0 ? '' :
                             hint('It was built from SPIR-V or a binary, so there is no source.'),
        kernel.asm === null ? hint('There is no disassembly for this build.') :
                              listing('Disassembly', kernel.asm, open));
  }

  /** @param {Row} row */
  openRow(row) {
    /** @type {Node[]} */
    const contents = [factList(factsOf(
        row, [...TOTALS, figure('Timed', () => row.timed, count), ...TIMES, COLD, ...TRAFFIC]))];
    if (!row.label.startsWith(row.name)) contents.push(listing('Full name', row.name, false));
    if (row.device) contents.push(factList([{label: 'Device', value: row.device}]));
    const bars = this.bars(row, 80);
    if (bars.length > 0) {
      const axis = [duration(bars[0].from), 'logarithmic', duration(bars[bars.length - 1].to)];
      const labels =
          element('p', {className: 'hint'}, ...axis.map(label => element('span', {}, label)));
      contents.push(element(
          'div', {className: 'spread'}, element('h3', {}, 'Durations'),
          histogram(bars, this.colour(row)), labels));
    }
    const kernels = this.codeOf(row);
    contents.push(...kernels.map((kernel, index) => this.code(kernel, index == 0)));
    if (row.activity == 'kernel' && kernels.length == 0) {
      if (row.options) contents.push(...optionsBlock(row.options));
      contents.push(element(
          'p', {className: 'hint'}, 'Record with --dump to see its resources, source and code.'));
    }
    this.open(row.label, ...contents);
  }

  /**
   * @param {string} title
   * @param {Row[]} rows
   * @param {Column<Row>[]} columns
   */
  table(title, rows, columns) {
    if (rows.length == 0) return '';
    const all = rows.reduce((sum, row) => sum + (warmTotal(row) ?? 0), 0);
    const name = (/** @type {Row} */ row) => {
      const swatch = element('span', {className: 'swatch'});
      swatch.style.background = this.colour(row);
      return element('button', {}, swatch, row.label);
    };
    /** @type {Column<Row>[]} */
    const every = [
      {heading: 'Name', value: row => row.label, cell: name},
      ...TOTALS,
      figure(
          'Share', row => row.total_ns === null || all == 0 ? null : (warmTotal(row) ?? 0) / all,
          percent),
      ...TIMES,
      ...columns.filter(({value}) => rows.some(row => value?.(row) != null)),
      {heading: 'Durations', cell: row => histogram(this.bars(row, 24), this.colour(row))},
    ];
    return element(
        'section', {}, element('h2', {}, title),
        sortableTable(rows, every, row => this.openRow(row)));
  }

  /** So that every dumped kernel has a row. */
  unlaunched() {
    const kernels = this.report.code.kernels.filter(kernel => !kernel.calls);
    if (kernels.length == 0) return '';
    /** @type {Column<Dumped>[]} */
    const columns = [
      {
        heading: 'Name',
        value: kernel => kernel.title,
        cell: kernel => element('button', {}, kernel.title)
      },
      ...RESOURCES.filter(({value}) => kernels.some(kernel => value(kernel) != null)),
    ];
    const table =
        sortableTable(kernels, columns, kernel => this.open(kernel.name, this.code(kernel, true)));
    return element('section', {}, element('h2', {}, 'Built, with no recorded launch'), table);
  }

  timeline() {
    const {rows, groups} = this.report;
    if (groups.length == 0)
      return element('p', {className: 'hint'}, 'Nothing in this recording has a time.');
    const colours = [...this.colours.values()];
    const chart = new LaneChart({
      groups,
      time: duration,
      colour: key => colours[key],
      describe: key => rows[key].label,
      open: key => this.openRow(rows[key]),
    });
    return element('section', {}, element('h2', {}, 'Timeline'), chart.root);
  }

  warnings() {
    const {about, rows} = this.report;
    const unfinished = rows.filter(row => row.unfinished > 0);
    const texts = [
      ...unfinished.slice(0, 20).map(row => `Unfinished: ${count(row.unfinished)} of ${row.label}`),
      unfinished.length > 20 ? `${unfinished.length - 20} more have unfinished commands` : '',
      rows.some(row => row.estimated) ?
          'Totals with ~ are estimates: only some launches were timed and drawn' :
          '',
      ...about.notes,
    ].filter(text => text);
    return texts.length == 0 ?
        '' :
        element('ul', {className: 'warning'}, ...texts.map(text => element('li', {}, text)));
  }

  show() {
    const {about, rows} = this.report;
    const of = (/** @type {string} */ activity) =>
        rows.filter(row => row.activity == activity && row.tile == null);
    const programs =
        [...new Set(about.programs.map(({program}) => program))].join(', ') || 'An empty recording';
    const facts = [
      {label: 'Devices', value: about.devices.join(', ') || 'none'},
      {label: 'Processes', value: count(about.programs.length)},
      {label: 'Launches', value: count(of('kernel').reduce((sum, row) => sum + row.calls, 0))},
      {label: 'Elapsed', value: duration(about.elapsed_ns)},
    ];
    const spills = (/** @type {Row} */ row) => {
      const known = this.codeOf(row).flatMap(kernel => kernel.spill_bytes ?? []);
      return known.length > 0 ? Math.max(...known) : null;
    };
    /** @type {Column<Row>} */
    const direction = {
      heading: 'Direction',
      value: row => row.direction,
      cell: row => row.direction?.replace('_', ' ') ?? ''
    };

    document.title = `oclze: ${programs}`;
    this.dialog.onclick = ({target, offsetX, offsetY}) => {
      const outside = offsetX < 0 || offsetY < 0 || offsetX > this.dialog.offsetWidth ||
          offsetY > this.dialog.offsetHeight;
      if (target == this.dialog && outside) this.dialog.close();
    };
    document.body.append(
        ...about.headlines.map(text => element('p', {className: 'warning'}, text)),
        element('h1', {}, programs), factList(facts), this.warnings(),
        this.table('Kernels', of('kernel'), [COLD, figure('Spill', spills, bytes)]),
        this.timeline(), this.table('Tiles', rows.filter(row => row.tile != null), []),
        this.table('Transfers', of('transfer'), [...TRAFFIC, direction]),
        this.table('Other commands', of('other_command'), []),
        this.table('Builds', of('build'), []), this.table('Host calls', of('host_call'), []),
        this.unlaunched(), this.dialog);
  }
}

new ReportPage(readData()).show();
