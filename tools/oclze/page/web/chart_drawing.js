// Draws one frame of a chart. That costs a search for each pixel of each visible lane, however many
// slices there are.

class ChartDrawing {
  /** @param {LaneChart} chart */
  constructor(chart) {
    this.chart = chart;
    this.context = /** @type {CanvasRenderingContext2D} */ (chart.canvas.getContext('2d'));
  }

  /** @param {string} name One of the style sheet's colours. */
  use(name) {
    this.context.fillStyle = getComputedStyle(this.chart.canvas).getPropertyValue(`--${name}`);
  }

  /**
   * @param {number[]} rectangle
   * @param {() => void} paint
   */
  within([left, top, width, height], paint) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(left, top, width, height);
    this.context.clip();
    paint();
    this.context.restore();
  }

  draw() {
    const {chart, context} = this;
    const {canvas, options, x, y} = chart;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = '11px system-ui, sans-serif';
    context.textBaseline = 'middle';
    const widest =
        chart.groups.reduce((most, {name}) => Math.max(most, context.measureText(name).width), 70);
    chart.left = Math.round(Math.min(widest + 12, canvas.clientWidth / 4));
    chart.width = canvas.clientWidth - chart.left;
    chart.shown.value = `Showing ${options.time(x.size)}`;

    this.within([0, chart.top, canvas.clientWidth, chart.height], () => this.drawGroups());
    this.drawAxis();
    if (options.strip) this.drawStrip(options.strip);
    this.within([chart.left, chart.top, chart.width, chart.height], () => {
      const end = Math.min(Math.ceil(y.from + y.size), chart.lanes.length);
      // Lanes that share a row of pixels each add what is still blank, so that a lone late thread
      // shows.
      const painted = new Uint8Array(Math.ceil(chart.left + chart.width) + 2);
      for (let i = Math.floor(y.from); i < end; ++i) {
        const room = chart.yOf(i + 1) - chart.yOf(i);
        const top = Math.min(chart.yOf(i), chart.top + chart.height - 1);
        this.drawLane(chart.lanes[i], top, room > 4 ? room - 1 : Math.max(room, 1), painted);
        if (room > 0) painted.fill(0);
      }
      if (chart.selected) this.drawSelection(chart.selected);
    });
    if (options.tail?.size) this.drawTail(options.tail);
  }

  /** @param {Place} place */
  drawSelection({lane, slice}) {
    const {chart, context} = this;
    const left = Math.max(chart.xOf(chart.lanes[lane].starts[slice]), 0);
    const right = Math.min(chart.xOf(chart.lanes[lane].ends[slice]), chart.left + chart.width);
    const top = chart.yOf(lane);
    this.use('ink');
    context.strokeStyle = context.fillStyle;
    context.lineWidth = 2;
    context.strokeRect(
        left - 1, top + 1, right - left + 2, Math.max(chart.yOf(lane + 1) - top - 3, 1));
  }

  /** @param {{name: string, size: number}} tail */
  drawTail({name, size}) {
    const {chart, context} = this;
    const left = Math.max(chart.xOf(chart.span - size), chart.left);
    const right = chart.left + chart.width;
    if (left > right) return;
    const height = chart.top + chart.height - AXIS_HEIGHT;
    this.use('warning');
    context.fillRect(Math.min(left, right - 2), AXIS_HEIGHT, 2, height);
    const text = `${name}: ${chart.options.time(size)}`;
    const width = context.measureText(text).width;
    context.fillText(text, Math.min(left + 6, right - width - 6), AXIS_HEIGHT + 7);
    context.globalAlpha = 0.15;
    context.fillRect(left, AXIS_HEIGHT, right - left, height);
    context.globalAlpha = 1;
  }

  drawGroups() {
    const {chart, context} = this;
    const visible = chart.groups.filter(
        ({first, end}) => end > chart.y.from && first < chart.y.from + chart.y.size);
    this.use('stripe');
    for (const {first, end} of visible.filter((_, index) => index % 2 == 1)) {
      context.fillRect(
          0, chart.yOf(first), chart.left + chart.width, chart.yOf(end) - chart.yOf(first));
    }
    this.use('ink');
    this.within([0, chart.top, chart.left - 4, chart.height], () => {
      let free = chart.top;
      for (const {name, first, end} of visible) {
        const top = Math.max(chart.yOf(first), chart.top);
        if (top < free) continue;
        const room = Math.min(Math.max(chart.yOf(end) - top, TEXT_HEIGHT), USUAL_LANE_HEIGHT);
        context.fillText(name, 6, top + room / 2);
        free = top + TEXT_HEIGHT;
      }
    });
  }

  drawAxis() {
    const {chart, context} = this;
    const x = chart.x;
    const rough = Math.max(x.size * 110 / chart.width, 1);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find(factor => factor * power >= rough) ?? 10);
    for (let time = Math.ceil(x.from / step) * step; time <= x.from + x.size; time += step) {
      const digits = Math.ceil(Math.log10(time / step + 1)) + 2;
      this.use('rule');
      context.fillRect(Math.round(chart.xOf(time)), 4, 1, chart.top + chart.height);
      this.use('faint');
      const label = chart.options.time(time, digits);
      const left = chart.xOf(time) + 4;
      if (left + context.measureText(label).width <= chart.left + chart.width)
        context.fillText(label, left, AXIS_HEIGHT / 2);
    }
  }

  /** @param {{name: string, values: number[], most: number}} strip */
  drawStrip({name, values, most}) {
    const chart = this.chart;
    this.use('ink');
    this.context.fillText(name, 6, AXIS_HEIGHT + 10);
    this.use('faint');
    this.context.fillText(`0 to ${count(Math.round(most))}`, 6, AXIS_HEIGHT + 10 + TEXT_HEIGHT);
    for (let pixel = 0; pixel < chart.width; ++pixel) {
      const time = chart.x.from + (pixel + 0.5) / chart.width * chart.x.size;
      const height = values[Math.floor(time / chart.span * values.length)] / Math.max(most, 1) *
          (STRIP_HEIGHT - 8);
      this.context.fillRect(chart.left + pixel, chart.top - 4 - height, 1, height);
    }
  }

  /**
   * @param {Lane} lane
   * @param {number} top
   * @param {number} height
   * @param {Uint8Array} painted For each column, whether an earlier lane has drawn in this row.
   */
  drawLane({starts, ends, keys, busy}, top, height, painted) {
    const {chart, context} = this;
    const options = chart.options;
    const pixel = chart.x.size / chart.width;
    const last = chart.x.from + chart.x.size;
    for (let i = lowerBound(ends, chart.x.from); i < starts.length && starts[i] <= last;) {
      const left = Math.floor(Math.max(chart.xOf(starts[i]), chart.left));
      if (painted[left]) {
        const blank =
            lowerBound(ends, chart.x.from + (painted.indexOf(0, left) - chart.left) * pixel, i);
        if (blank > i) {
          i = blank;
          continue;
        }
      }
      // Those that end within this pixel are drawn as one, paler the more idle time it has.
      const next = lowerBound(ends, chart.x.from + (left + 1 - chart.left) * pixel, i);
      if (next > i) {
        const middle = Math.max(lowerBound(busy, (busy[i] + busy[next]) / 2, i) - 1, i);
        context.fillStyle = options.colour(keys[middle], middle);
        context.globalAlpha = Math.min(0.4 + 0.6 * (busy[next] - busy[i]) / pixel, 1);
        context.fillRect(left, top, 1, height);
        context.globalAlpha = 1;
        painted[left] = 1;
        i = next;
        continue;
      }
      const width = Math.max(Math.floor(chart.xOf(Math.min(ends[i], last))) - left, 1);
      context.fillStyle = options.colour(keys[i], i);
      context.fillRect(left, top, width > 5 ? width - 1 : width, height);
      painted.fill(1, left, left + width);
      if (width > 40 && height >= TEXT_HEIGHT) {
        context.fillStyle = 'black';
        const name = options.describe(keys[i]).slice(0, 200);
        this.within(
            [left, top, width - 3, height],
            () => context.fillText(name, left + 4, top + height / 2));
      }
      ++i;
    }
  }
}
