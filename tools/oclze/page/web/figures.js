// The figures of rows and of dumped kernels, as columns and as facts.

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
 * @property {string[]} [callers]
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
 * @property {?Linked} linked
 * @property {?number} calls
 * @property {?number} simd
 * @property {?number} grf
 * @property {?number} slm_bytes
 * @property {?number} private_bytes
 * @property {?number} spill_bytes
 * @property {?number} code_bytes
 * @property {?number} instructions
 * @property {?number} occupancy
 * @property {?string} occupancy_limit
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
 * @template Item
 * @param {string} heading
 * @param {(item: Item) => number|null|undefined} value
 */
function timeFigure(heading, value) {
  return figure(heading, value, ns => duration(ns));
}

/**
 * @template Item
 * @param {string} heading
 * @param {(item: Item) => string|null|undefined} value
 * @returns {Column<Item>}
 */
function textColumn(heading, value) {
  return {heading, value, cell: item => value(item) ?? '', isText: true};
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
  timeFigure('Min', row => row.min_ns),
  timeFigure('Median', row => row.median_ns),
  timeFigure('p99', row => row.p99_ns),
  timeFigure('Max', row => row.max_ns),
];

/** @type {Figure<Row>[]} */
const TRAFFIC = [
  figure('Bytes', row => row.bytes, bytes),
  figure('Bandwidth', row => row.bytes_per_second, rate => `${(rate / 1e9).toFixed(2)} GB/s`),
];

/** @type {Figure<Row>} */
const COLD = timeFigure('Cold launch', row => row.cold_ns);

/** @type {Figure<Dumped>[]} */
const RESOURCES = [
  figure('SIMD', kernel => kernel.simd, count),
  figure('Registers', kernel => kernel.grf, count),
  figure('Local', kernel => kernel.slm_bytes, bytes),
  figure('Private', kernel => kernel.private_bytes, bytes),
  figure('Spill', kernel => kernel.spill_bytes, bytes),
  figure('Code', kernel => kernel.code_bytes, bytes),
  figure('Instructions', kernel => kernel.instructions, count),
  figure(
      'Occupancy', kernel => kernel.occupancy,
      (share, {occupancy_limit}) => percent(share) +
          (occupancy_limit ? `, limited by ${occupancy_limit.replace(/_/g, ' ')}` : '')),
];
