// The parts of the report that explain the whole run. Their data is that of `oclze report --json`.

/**
 * @typedef {{name: string, ns: number, estimated_ns: number}} WallPart
 * @typedef {{start_ns: number, ns: number, host: string, after: ?string, before: ?string}} Gap
 * @typedef {{elapsed_ns: number, startup_ns: number, parts: WallPart[], gaps: Gap[],
 *            driver_calls: {name: string, ns: number}[], caveats: string[]}} Wall
 * @typedef {{message: string, saving_ns: number}} Finding
 * @typedef {{call: string, status: string, count: number, kernel: ?string, message: ?string}}
 * Failed
 * @typedef {{call: string, count: number, bytes_each: number, on_device: boolean,
 *            first_ns: number}} Unreleased
 * @typedef {{peak_bytes: number, peak_at_ns: number, live_bytes: number, allocations: number,
 *            unreleased: Unreleased[], course: {at_ns: number, bytes: number}[]}} Memory
 * @typedef {{label: string, launches: number, device_ns: ?number}} KernelInRange
 * @typedef {{name: string, count: number, host_ns: number, launches: number, device_ns: ?number,
 *            estimated: boolean, kernels: KernelInRange[]}} NamedRange
 * @typedef {{kernel: string, name: string, units: string, launches: number, mean: number,
 *            min: number, max: number}} Metric
 * @typedef {{wall: Wall, findings: Finding[], errors: Failed[], probes: Failed[], memory: ?Memory,
 *            ranges: NamedRange[], metrics: Metric[]}} Explanation
 * @typedef {{label: string, least_ns: number, mean_ns: number, most_ns: number,
 *            slowest_rank: number}} RankSpread
 * @typedef {{totals: {rank: number, kernel_ns: number}[], spreads: RankSpread[]}} Ranks
 */

/** @param {Wall} wall */
function wallSection({elapsed_ns, startup_ns, parts, driver_calls, caveats}) {
  if (elapsed_ns == 0) return '';
  const bar = element('div', {className: 'wall'}, ...parts.map(({ns}, index) => {
    const piece = element('div', {});
    piece.style.width = `${100 * ns / elapsed_ns}%`;
    piece.style.background = colourOf(index);
    return piece;
  }));
  const legend = factList(parts.map(
      ({name, ns, estimated_ns}) => ({
        label: name,
        value: `${estimated_ns > 0 ? '~' : ''}${duration(ns)}, ${percent(ns / elapsed_ns)}`
      })));
  legend.querySelectorAll('dt').forEach((name, index) => name.prepend(swatch(colourOf(index))));
  const calls = driver_calls.slice(0, 3).map(({name, ns}) => `${name} ${duration(ns)}`).join(', ');
  const remarks = [
    'Each instant counts for the first of these that was going on',
    parts.some(part => part.estimated_ns > 0) ? 'A time with ~ is partly an estimate' : '',
    calls && `Most of the driver's: ${calls}`,
    startup_ns > 0 ? `The host took ${duration(startup_ns)} to start and load the drivers` : '',
  ];
  return section(
      'Wall time', bar, legend, hint(`${remarks.filter(text => text).join('. ')}.`),
      ...caveats.map(text => element('p', {className: 'warning'}, `Note: ${text}.`)));
}

/** @param {Finding[]} findings */
function findingsSection(findings) {
  const items = findings.map(
      ({message, saving_ns}) =>
          element('li', {}, element('strong', {}, `Up to ${duration(saving_ns)}: `), message));
  return section(
      'Findings',
      items.length > 0 ? element('ol', {}, ...items) :
                         hint('No rule finds a saving of 5% or more.'));
}

/** @param {Gap[]} gaps */
function gapsSection(gaps) {
  return tableSection('Longest gaps on the device', gaps, [
    timeFigure('Idle', gap => gap.ns),
    timeFigure('From', gap => gap.start_ns),
    textColumn('Host', gap => gap.host),
    textColumn('After', gap => gap.after ?? 'the start'),
    textColumn('Before', gap => gap.before ?? 'the end'),
  ]);
}

/**
 * @param {string} title
 * @param {Failed[]} failures
 */
function failuresSection(title, failures) {
  return tableSection(title, failures, [
    textColumn('Call', calls => calls.call),
    figure('Count', calls => calls.count, count),
    textColumn('Status', calls => calls.status),
    textColumn('Kernel', calls => calls.kernel),
    textColumn('First error', calls => calls.message),
  ]);
}

/**
 * @param {Memory} memory
 * @param {number} elapsed_ns
 */
function memoryCourse({course, peak_bytes, peak_at_ns}, elapsed_ns) {
  const chart = element('div', {className: 'course'}, ...course.map((level, index) => {
    const end_ns = course[index + 1]?.at_ns ?? elapsed_ns;
    const step = element('div', {title: `${bytes(level.bytes)} from ${duration(level.at_ns)}`});
    step.style.left = `${100 * level.at_ns / elapsed_ns}%`;
    step.style.width = `max(1px, ${100 * (end_ns - level.at_ns) / elapsed_ns}%)`;
    step.style.height = `${100 * level.bytes / peak_bytes}%`;
    return step;
  }));
  chart.setAttribute('role', 'img');
  chart.setAttribute(
      'aria-label', `Device memory peaks at ${bytes(peak_bytes)}, after ${duration(peak_at_ns)}`);
  const axis = ['0', `up to ${bytes(peak_bytes)}`, duration(elapsed_ns)].map(
      label => element('span', {}, label));
  return element('div', {className: 'spread'}, chart, element('p', {className: 'hint'}, ...axis));
}

/** @param {Explanation} explanation */
function memorySections({memory, wall}) {
  if (!memory) return [];
  const facts = factList([
    {label: 'Peak', value: `${bytes(memory.peak_bytes)} at ${duration(memory.peak_at_ns)}`},
    {label: 'Never released', value: bytes(memory.live_bytes)},
    {label: 'Allocations', value: count(memory.allocations)},
  ]);
  return [
    memory.allocations == 0 ?
        '' :
        section('Device memory', facts, memoryCourse(memory, wall.elapsed_ns)),
    tableSection(
        'Never released', memory.unreleased,
        [
          textColumn(
              'Made by', objects => objects.call + (objects.on_device ? '' : ', on the host')),
          figure('Count', objects => objects.count, count),
          figure('Each', objects => objects.bytes_each, bytes),
          timeFigure('First at', objects => objects.first_ns),
        ]),
  ];
}

/**
 * @param {NamedRange[]} ranges
 * @param {DetailsDialog} dialog
 */
function rangesSection(ranges, dialog) {
  const open = (/** @type {NamedRange} */ range) => dialog.open(
      range.name,
      tableSection(
          'Kernels', range.kernels,
          [
            textColumn('Name', kernel => kernel.label),
            figure('Launches', kernel => kernel.launches, count),
            timeFigure('Device', kernel => kernel.device_ns),
          ]) ||
          hint('No kernel was launched in it.'));
  return tableSection(
      'Ranges', ranges,
      [
        textColumn('Name', range => range.name),
        figure('Count', range => range.count, count),
        timeFigure('Host', range => range.host_ns),
        figure('Launches', range => range.launches, count),
        figure(
            'Device', range => range.device_ns,
            (ns, range) => (range.estimated ? '~' : '') + duration(ns)),
      ],
      open);
}

/** @param {Metric[]} metrics */
function metricsSection(metrics) {
  const rounded = (/** @type {number} */ value) => String(Number(value.toPrecision(6)));
  return tableSection('Metrics', metrics, [
    textColumn('Kernel', metric => metric.kernel),
    textColumn('Metric', metric => metric.name),
    figure('Launches', metric => metric.launches, count),
    figure('Mean', metric => metric.mean, rounded),
    figure('Min', metric => metric.min, rounded),
    figure('Max', metric => metric.max, rounded),
    textColumn('Units', metric => metric.units),
  ]);
}

/** @param {Ranks} ranks */
function rankSections({totals, spreads}) {
  if (totals.length < 2) return [];
  return [
    tableSection(
        'Ranks', totals,
        [
          textColumn('Rank', ({rank}) => `rank ${rank}`),
          timeFigure('Kernel time', rank => rank.kernel_ns),
        ]),
    tableSection(
        'Spread between ranks', spreads,
        [
          textColumn('Kernel', spread => spread.label),
          timeFigure('Least', spread => spread.least_ns),
          timeFigure('Mean', spread => spread.mean_ns),
          timeFigure('Most', spread => spread.most_ns),
          figure('Slowest rank', spread => spread.slowest_rank, String),
        ]),
  ];
}
