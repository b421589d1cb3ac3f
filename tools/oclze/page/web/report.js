// The page of `oclze report --html`.

/**
 * @typedef {object} About
 * @property {{program: string}[]} programs
 * @property {string[]} devices
 * @property {Ranks} ranks
 * @property {string[]} headlines
 * @property {number} bins_an_octave
 * @property {string[]} notes
 */

/**
 * @typedef {{about: About, rows: Row[], code: Code, explanation: Explanation,
 *            groups: LaneGroup[]}} Report
 */

class ReportPage {
  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    this.dialog = new DetailsDialog();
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
    return barsOf(
        row.histogram, this.report.about.bins_an_octave, most, [row.min_ns ?? 0, row.max_ns ?? 0]);
  }

  /** @param {Row} row */
  colour(row) {
    return this.colours.get(row) ?? '';
  }

  /** @param {Row} row */
  openRow(row) {
    const builds =
        this.codeOf(row).map((kernel, index) => buildDetails(kernel, this.report.code, index == 0));
    const durations = durationDetails(this.bars(row, 80), this.colour(row));
    this.dialog.open(row.label, ...rowDetails(row, durations, builds));
  }

  /**
   * @param {string} title
   * @param {Row[]} rows
   * @param {Column<Row>[]} columns
   */
  table(title, rows, columns) {
    const all = rows.reduce((sum, row) => sum + (warmTotal(row) ?? 0), 0);
    const name = (/** @type {Row} */ row) =>
        element('span', {}, swatch(this.colour(row)), row.label);
    /** @type {Column<Row>[]} */
    const every = [
      {heading: 'Name', value: row => row.label, cell: name, isText: true},
      ...TOTALS,
      figure(
          'Share', row => row.total_ns === null || all == 0 ? null : (warmTotal(row) ?? 0) / all,
          percent),
      ...TIMES,
      ...columns,
      {heading: 'Durations', cell: row => histogram(this.bars(row, 24), this.colour(row))},
    ];
    return tableSection(title, rows, every, row => this.openRow(row));
  }

  /** Gives every dumped kernel a row. */
  unlaunched() {
    const code = this.report.code;
    return tableSection(
        'Built, with no recorded launch', code.kernels.filter(kernel => !kernel.calls),
        [textColumn('Name', kernel => kernel.title), ...RESOURCES],
        kernel => this.dialog.open(kernel.name, buildDetails(kernel, code, true)));
  }

  timeline() {
    const {rows, groups, explanation} = this.report;
    if (groups.length == 0) return hint('Nothing in this recording has a time.');
    const colours = [...this.colours.values()];
    const chart = new LaneChart({
      label: 'Timeline of the commands',
      groups,
      span: explanation.wall.elapsed_ns,
      time: duration,
      colour: key => colours[key],
      describe: key => rows[key].label,
      open: key => this.openRow(rows[key]),
    });
    return section('Timeline', chart.root);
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
    const {about, rows, explanation} = this.report;
    const of = (/** @type {string} */ activity) =>
        rows.filter(row => row.activity == activity && row.tile == null);
    const programs =
        [...new Set(about.programs.map(({program}) => program))].join(', ') || 'An empty recording';
    const facts = [
      {label: 'Devices', value: about.devices.join(', ') || 'none'},
      {label: 'Processes', value: count(about.programs.length)},
      {label: 'Launches', value: count(of('kernel').reduce((sum, row) => sum + row.calls, 0))},
      {label: 'Elapsed', value: duration(explanation.wall.elapsed_ns)},
    ];
    const spills = (/** @type {Row} */ row) => {
      const known = this.codeOf(row).flatMap(kernel => kernel.spill_bytes ?? []);
      return known.length > 0 ? Math.max(...known) : null;
    };
    const direction =
        textColumn('Direction', (/** @type {Row} */ row) => row.direction?.replace('_', ' '));

    document.title = `oclze: ${programs}`;
    document.body.append(
        ...about.headlines.map(text => element('p', {className: 'warning'}, text)),
        element('h1', {}, programs), factList(facts), this.warnings(),
        wallSection(explanation.wall), findingsSection(explanation.findings), this.timeline(),
        failuresSection('Errors', explanation.errors),
        this.table('Kernels', of('kernel'), [COLD, figure('Spill', spills, bytes)]),
        ...rankSections(about.ranks), rangesSection(explanation.ranges, this.dialog),
        gapsSection(explanation.wall.gaps), metricsSection(explanation.metrics),
        this.table('Tiles', rows.filter(row => row.tile != null), []),
        this.table('Transfers', of('transfer'), [...TRAFFIC, direction]),
        this.table('Other commands', of('other_command'), []),
        this.table('Builds', of('build'), []), this.table('Host calls', of('host_call'), []),
        ...memorySections(explanation),
        failuresSection('Queries for what is not supported', explanation.probes), this.unlaunched(),
        this.dialog.root);
  }
}

new ReportPage(readData()).show();
