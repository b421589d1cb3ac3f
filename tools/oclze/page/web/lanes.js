// The chart of both pages: slices of time in lanes, and lanes in groups. A frame costs a search for
// each pixel of each visible lane, however many slices there are.

/** @typedef {{name: string, lanes: number[][]}} LaneGroup As page/lanes.hpp writes it. */

/**
 * @typedef {object} ChartOptions
 * @property {LaneGroup[]} groups
 * @property {(time: number, digits?: number) => string} time
 * @property {(key: number, position: number) => string} colour Also given the place in its lane.
 * @property {(key: number) => string} describe
 * @property {(key: number) => void} [open]
 * @property {{name: string, values: number[]}} [strip] A curve over the whole span, drawn on top.
 */

class Lane {
  /**
   * @param {string} name
   * @param {number[]} numbers
   */
  constructor(name, numbers) {
    const size = numbers.length / 3;
    this.name = name;
    this.starts = new Float64Array(size);
    this.ends = new Float64Array(size);
    this.keys = new Float64Array(size);
    /** The sum of the lengths of the slices before each. */
    this.busy = new Float64Array(size + 1);
    for (let i = 0, time = 0; i < size; ++i) {
      this.starts[i] = time += numbers[3 * i];
      this.ends[i] = time += numbers[3 * i + 1];
      this.keys[i] = numbers[3 * i + 2];
      this.busy[i + 1] = this.busy[i] + numbers[3 * i + 1];
    }
  }
}

const AXIS_HEIGHT = 22;
const STRIP_HEIGHT = 64;
const USUAL_LANE_HEIGHT = 22;
const TEXT_HEIGHT = 13;

class LaneChart {
  /** @param {ChartOptions} options */
  constructor(options) {
    this.options = options;
    /** @type {Lane[]} */
    this.lanes = [];
    this.groups = options.groups.map(({name, lanes}) => {
      const first = this.lanes.length;
      for (const numbers of lanes) {
        const lane = lanes.length > 1 ? `${name}, lane ${this.lanes.length - first}` : name;
        this.lanes.push(new Lane(lane, numbers));
      }
      return {name, first, end: this.lanes.length};
    });
    this.span = this.lanes.reduce((last, {ends}) => Math.max(last, ends[ends.length - 1]), 1);
    this.top = AXIS_HEIGHT + (options.strip ? STRIP_HEIGHT : 0);
    this.height = Math.min(this.lanes.length * USUAL_LANE_HEIGHT, 660);
    this.left = 0;
    this.width = 1;
    // What is in view: from a time, and from a lane.
    this.x = {from: 0, size: this.span};
    this.y = {from: 0, size: this.lanes.length};

    this.canvas = element('canvas', {tabIndex: 0});
    this.canvas.style.height = `${this.top + this.height}px`;
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    this.tip = element('div', {className: 'tip', hidden: true});
    this.shown = element('output', {});
    this.root = element('div', {className: 'chart'}, this.tools(), this.canvas, this.tip);
    this.frame = 0;
    this.listen();
  }

  tools() {
    const buttons = [
      button('Zoom in', () => this.zoom(this.x, 0.5)),
      button('Zoom out', () => this.zoom(this.x, 2))
    ];
    if (this.height < this.lanes.length * USUAL_LANE_HEIGHT) {
      buttons.push(
          button('Taller', () => this.zoom(this.y, 0.25, 0)),
          button('Shorter', () => this.zoom(this.y, 4, 0)));
    }
    buttons.push(button('Fit', () => this.fit()));
    const hint = element('span', {className: 'hint'}, 'Ctrl and the wheel zoom; dragging moves.');
    return element('div', {className: 'tools'}, ...buttons, this.shown, hint);
  }

  listen() {
    const canvas = this.canvas;
    new ResizeObserver(() => this.changed()).observe(canvas);
    matchMedia('(prefers-color-scheme: dark)').onchange = () => this.changed();
    canvas.onwheel = event => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const factor = Math.exp(Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 50, 0.5));
      this.zoom(this.x, factor, (event.offsetX - this.left) / this.width);
    };
    let dragged = 0;
    canvas.onpointerdown = event => {
      canvas.setPointerCapture(event.pointerId);
      dragged = 0;
    };
    canvas.onpointermove = event => {
      if (event.buttons == 0) return this.point(event);
      dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
      this.move(-event.movementX / this.width, -event.movementY / this.height);
    };
    canvas.onpointerleave = () => this.tip.hidden = true;
    canvas.onclick = event => {
      const found = dragged < 4 && this.find(event);
      if (found) this.options.open?.(found.lane.keys[found.slice]);
    };
    /** @type {Record<string, (() => void)|undefined>} */
    const keys = {
      '+': () => this.zoom(this.x, 0.5),
      '-': () => this.zoom(this.x, 2),
      '0': () => this.fit(),
      'ArrowLeft': () => this.move(-0.2, 0),
      'ArrowRight': () => this.move(0.2, 0),
      'ArrowUp': () => this.move(0, -0.2),
      'ArrowDown': () => this.move(0, 0.2),
    };
    canvas.onkeydown = event => {
      const action = event.ctrlKey || event.metaKey ? undefined : keys[event.key];
      if (action) event.preventDefault();
      action?.();
    };
  }

  /**
   * @param {{from: number, size: number}} axis
   * @param {number} factor
   * @param {number} anchor The share of the view that stays where it is.
   */
  zoom(axis, factor, anchor = 0.5) {
    const [least, most] =
        axis == this.x ? [10, this.span] : [this.height / USUAL_LANE_HEIGHT, this.lanes.length];
    const size = Math.min(Math.max(axis.size * factor, least), most);
    axis.from += (axis.size - size) * anchor;
    axis.size = size;
    this.move(0, 0);
  }

  /**
   * By shares of the view.
   * @param {number} right
   * @param {number} down
   */
  move(right, down) {
    const {x, y} = this;
    x.from = Math.max(0, Math.min(x.from + right * x.size, this.span - x.size));
    y.from = Math.max(0, Math.min(y.from + down * y.size, this.lanes.length - y.size));
    this.changed();
  }

  fit() {
    this.zoom(this.x, Infinity);
    this.zoom(this.y, Infinity);
  }

  changed() {
    this.tip.hidden = true;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  /** @param {MouseEvent} event */
  find({offsetX, offsetY}) {
    if (offsetX < this.left || offsetY < this.top) return null;
    const lane =
        this.lanes[Math.floor(this.y.from + (offsetY - this.top) / this.height * this.y.size)];
    if (!lane) return null;
    const pixel = this.x.size / this.width;
    const time = this.x.from + (offsetX - this.left) * pixel;
    // A slice that is thinner than the pointer can aim is found from beside it.
    for (const reach of [0, 2 * pixel]) {
      const slice = lowerBound(lane.ends, time - reach);
      if (lane.starts[slice] <= time + reach) return {lane, slice};
    }
    return null;
  }

  /** @param {MouseEvent} event */
  point(event) {
    const found = this.find(event);
    this.tip.hidden = !found;
    if (!found) return;
    const {lane, slice} = found;
    const {time, describe} = this.options;
    const when =
        `${time(lane.ends[slice] - lane.starts[slice])}, from ${time(lane.starts[slice], 6)}`;
    this.tip.textContent = [describe(lane.keys[slice]).slice(0, 500), when, lane.name].join('\n');
    this.tip.style.left = `${Math.min(event.clientX + 12, innerWidth - 300)}px`;
    this.tip.style.top = `${event.clientY + 16}px`;
  }

  /** @param {number} time */
  xOf(time) {
    return this.left + (time - this.x.from) / this.x.size * this.width;
  }

  /** @param {number} lane */
  yOf(lane) {
    return Math.round(this.top + (lane - this.y.from) / this.y.size * this.height);
  }

  /** @param {string} name One of the style sheet's colours. */
  use(name) {
    this.context.fillStyle = getComputedStyle(this.canvas).getPropertyValue(`--${name}`);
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
    const {canvas, context, options, x, y} = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = '11px system-ui, sans-serif';
    context.textBaseline = 'middle';
    const widest =
        this.groups.reduce((most, {name}) => Math.max(most, context.measureText(name).width), 70);
    this.left = Math.round(Math.min(widest + 12, canvas.clientWidth / 4));
    this.width = canvas.clientWidth - this.left;
    this.shown.value = `Showing ${options.time(x.size)}`;

    this.within([0, this.top, canvas.clientWidth, this.height], () => this.drawGroups());
    this.drawAxis();
    if (options.strip) this.drawStrip(options.strip);
    this.within([this.left, this.top, this.width, this.height], () => {
      const end = Math.min(Math.ceil(y.from + y.size), this.lanes.length);
      // Lanes that share a row of pixels each add what is still blank, so that a lone late thread
      // shows.
      const painted = new Uint8Array(Math.ceil(this.left + this.width) + 2);
      for (let i = Math.floor(y.from); i < end; ++i) {
        const room = this.yOf(i + 1) - this.yOf(i);
        const top = Math.min(this.yOf(i), this.top + this.height - 1);
        this.drawLane(this.lanes[i], top, room > 4 ? room - 1 : Math.max(room, 1), painted);
        if (room > 0) painted.fill(0);
      }
    });
  }

  drawGroups() {
    const context = this.context;
    const visible = this.groups.filter(
        ({first, end}) => end > this.y.from && first < this.y.from + this.y.size);
    this.use('stripe');
    for (const {first, end} of visible.filter((_, index) => index % 2 == 1)) {
      context.fillRect(0, this.yOf(first), this.left + this.width, this.yOf(end) - this.yOf(first));
    }
    this.use('ink');
    this.within([0, this.top, this.left - 4, this.height], () => {
      let free = this.top;
      for (const {name, first, end} of visible) {
        const top = Math.max(this.yOf(first), this.top);
        if (top < free) continue;
        const room = Math.min(Math.max(this.yOf(end) - top, TEXT_HEIGHT), USUAL_LANE_HEIGHT);
        context.fillText(name, 6, top + room / 2);
        free = top + TEXT_HEIGHT;
      }
    });
  }

  drawAxis() {
    const {context, x} = this;
    const rough = Math.max(x.size * 110 / this.width, 1);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find(factor => factor * power >= rough) ?? 10);
    for (let time = Math.ceil(x.from / step) * step; time <= x.from + x.size; time += step) {
      const digits = Math.ceil(Math.log10(time / step + 1)) + 2;
      this.use('rule');
      context.fillRect(Math.round(this.xOf(time)), 4, 1, this.top + this.height);
      this.use('faint');
      context.fillText(this.options.time(time, digits), this.xOf(time) + 4, AXIS_HEIGHT / 2);
    }
  }

  /** @param {{name: string, values: number[]}} strip */
  drawStrip({name, values}) {
    const most = Math.max(...values, 1);
    this.use('ink');
    this.context.fillText(name, 6, AXIS_HEIGHT + 10);
    this.use('faint');
    this.context.fillText(`0 to ${count(Math.round(most))}`, 6, AXIS_HEIGHT + 10 + TEXT_HEIGHT);
    for (let pixel = 0; pixel < this.width; ++pixel) {
      const time = this.x.from + (pixel + 0.5) / this.width * this.x.size;
      const height =
          values[Math.floor(time / this.span * values.length)] / most * (STRIP_HEIGHT - 8);
      this.context.fillRect(this.left + pixel, this.top - 4 - height, 1, height);
    }
  }

  /**
   * @param {Lane} lane
   * @param {number} top
   * @param {number} height
   * @param {Uint8Array} painted For each column, whether an earlier lane has drawn in this row.
   */
  drawLane({starts, ends, keys, busy}, top, height, painted) {
    const {context, options} = this;
    const pixel = this.x.size / this.width;
    const last = this.x.from + this.x.size;
    for (let i = lowerBound(ends, this.x.from); i < starts.length && starts[i] <= last;) {
      const left = Math.floor(Math.max(this.xOf(starts[i]), this.left));
      if (painted[left]) {
        const blank =
            lowerBound(ends, this.x.from + (painted.indexOf(0, left) - this.left) * pixel, i);
        if (blank > i) {
          i = blank;
          continue;
        }
      }
      // Those that end within this pixel are drawn as one, paler the more idle time it has.
      const next = lowerBound(ends, this.x.from + (left + 1 - this.left) * pixel, i);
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
      const width = Math.max(Math.floor(this.xOf(Math.min(ends[i], last))) - left, 1);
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
